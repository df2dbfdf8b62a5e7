import { type Dispatch, type StateUpdater, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { failureNotice, type Notice } from '../platform/notice.ts';
import type { Section } from '../platform/settings/section.ts';

export interface SettingsState<Value extends object> {
  /** Undefined until loaded. */
  settings: Value | undefined;
  /** Never throws: tells whether it saved, and sets `failure` if not. */
  save(change: Parameters<Section<Value>['save']>[0]): Promise<boolean>;
  failure: Notice | undefined;
}

export function useSettings<Value extends object>(section: Section<Value>): SettingsState<Value> {
  const [settings, setSettings] = useState<Value>();
  const [failure, setFailure] = useState<Notice>();
  const unsaved = useRef(0);
  useEffect(() => {
    const mounted = new AbortController();
    void section.load().then(setSettings);
    // The echo of an earlier keystroke would undo the later ones.
    section.watch((stored) => unsaved.current === 0 && setSettings(stored), mounted.signal);
    return () => mounted.abort();
  }, [section]);
  const save: SettingsState<Value>['save'] = async (change) => {
    // Shown at once, so that the next change builds on this one.
    setSettings((shown) => shown && { ...shown, ...(typeof change === 'function' ? change(shown) : change) });
    unsaved.current++;
    try {
      await section.save(change);
      setFailure(undefined);
      return true;
    } catch (error) {
      setFailure(failureNotice(error));
      return false;
    } finally {
      const stored = await section.load();
      if (--unsaved.current === 0) setSettings(stored);
    }
  };
  return { settings, save, failure };
}

export interface ActionState {
  /** Starts `work` at once, inside the click. What it returns or throws becomes `notice`. */
  run(work: () => Promise<Notice | undefined>): Promise<void>;
  busy: boolean;
  notice: Notice | undefined;
}

export function useAction(): ActionState {
  const [state, setState] = useState<Omit<ActionState, 'run'>>({ busy: false, notice: undefined });
  const run: ActionState['run'] = async (work) => {
    setState({ busy: true, notice: undefined });
    setState({ busy: false, notice: await work().catch(failureNotice) });
  };
  return { ...state, run };
}

/** What `load` gave when the component appeared, with a setter. Undefined until then. */
export function useLoaded<Value>(load: () => Promise<Value>): [Value | undefined, (value: Value) => void] {
  const [value, setValue] = useState<Value>();
  useEffect(() => void load().then(setValue), []);
  return [value, setValue];
}

/** State that outlasts its component and a reload, for as long as the tab is open. Never for keys or tokens. */
export function useTabState<Value>(key: string): [Value | undefined, Dispatch<StateUpdater<Value | undefined>>] {
  const [value, setValue] = useState<Value | undefined>(() => JSON.parse(sessionStorage.getItem(key) ?? '{}').value);
  useLayoutEffect(() => sessionStorage.setItem(key, JSON.stringify({ value })), [key, value]);
  return [value, setValue];
}

/** A `ref` that takes the focus when its button appears. */
export function focusOnce(button: HTMLButtonElement | null): void {
  button?.focus();
}

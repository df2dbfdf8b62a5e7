import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { t } from '../platform/i18n.ts';
import { readWholeNumber, type Unit } from './read-number.ts';
import { useTyping } from './typing.ts';

export interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  hint?: ComponentChildren;
  /** Shown in place of the hint. */
  error?: string | undefined;
  disabled?: boolean;
  /** Leaves the label to screen readers. */
  hideLabel?: boolean;
  name?: string;
}

export interface Choice<Value> {
  value: Value;
  label: string;
  /** Shown on hover, where the label alone says little. */
  title?: string;
}

/** The label and hint, and the attributes that tie a control to them. */
function useField({ label, hint, error, disabled, hideLabel, name }: Omit<FieldProps<never>, 'value' | 'onChange'>) {
  const id = useId();
  const note = error ?? hint;
  return {
    control: {
      id,
      name,
      disabled,
      'aria-describedby': note ? `${id}-note` : undefined,
      'aria-invalid': error ? true : undefined,
    },
    label: (
      <label for={id} class={hideLabel ? 'unseen' : 'label'}>
        {label}
      </label>
    ),
    note: note && (
      <p id={`${id}-note`} class={error ? 'hint fault' : 'hint'} role={error ? 'alert' : undefined}>
        {note}
      </p>
    ),
  };
}

interface TextFieldProps extends FieldProps<string> {
  type?: 'text' | 'password' | 'url' | 'search';
  placeholder?: string;
  /** More than one makes a text area. */
  rows?: number;
  code?: boolean;
  /** The id of a `datalist`. */
  list?: string;
  /** Says what is wrong with a text. Such a text stays in the field, and is not reported. */
  check?(text: string): string | undefined;
}

export function TextField(props: TextFieldProps): ComponentChildren {
  const { value, onChange, check, type = 'text', placeholder, rows = 1, code, list } = props;
  const { input, fault } = useTyping(value, onChange, check);
  const { control, label, note } = useField({ ...props, error: fault ?? props.error });
  const shared = {
    ...control,
    ...input,
    class: code ? 'input code' : 'input',
    // What is typed keeps its own direction. An empty field has the interface's.
    dir: code || type === 'url' || type === 'password' ? ('ltr' as const) : input.value ? ('auto' as const) : undefined,
    placeholder,
    spellcheck: false,
    autocomplete: 'off',
  };
  return (
    <div class="field">
      {label}
      {rows > 1 ? <textarea rows={rows} {...shared} /> : <input type={type as 'text'} list={list} {...shared} />}
      {note}
    </div>
  );
}

/** A whole number, or null when left empty. */
export function NumberField(
  props: FieldProps<number | null> & { min?: number; unit?: Unit; placeholder?: string },
): ComponentChildren {
  const { value, onChange, min = 0, unit } = props;
  const check = (text: string): string | undefined =>
    !text.trim() || (readWholeNumber(text, unit) ?? -1) >= min ? undefined : t('needsWholeNumber', min);
  const read = (text: string): void => onChange(readWholeNumber(text, unit) ?? null);
  return <TextField {...props} value={value?.toString() ?? ''} check={check} onChange={read} />;
}

export function Select<Value extends string>(
  props: FieldProps<Value> & { choices: Choice<Value>[] },
): ComponentChildren {
  const { control, label, note } = useField(props);
  return (
    <div class="field">
      {label}
      <select
        class="input"
        {...control}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {props.choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
      {note}
    </div>
  );
}

export function Switch(props: FieldProps<boolean>): ComponentChildren {
  const { control, label, note } = useField(props);
  return (
    <div class="field switch">
      <div>
        {label}
        {note}
      </div>
      <input
        type="checkbox"
        role="switch"
        {...control}
        checked={props.value}
        aria-checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </div>
  );
}

export function Slider(props: FieldProps<number> & { min: number; max: number; step: number }): ComponentChildren {
  const { control, label, note } = useField(props);
  const { min, max, step, value, onChange } = props;
  return (
    <div class="field">
      {label}
      <input
        type="range"
        class="slider"
        {...control}
        {...{ min, max, step, value }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      {note}
    </div>
  );
}

/** A few choices side by side, as a radio group. */
export function Segmented<Value extends string>(
  props: FieldProps<Value> & { choices: Choice<Value>[] },
): ComponentChildren {
  const { control, note } = useField(props);
  return (
    <fieldset class="field" disabled={props.disabled} aria-describedby={control['aria-describedby']}>
      <legend class={props.hideLabel ? 'unseen' : 'label'}>{props.label}</legend>
      <div class="segments">
        {props.choices.map(({ value, label, title }) => (
          <label key={value} title={title}>
            <input
              type="radio"
              name={props.name ?? control.id}
              value={value}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {note}
    </fieldset>
  );
}

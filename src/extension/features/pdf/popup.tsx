import type { ComponentChildren } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Problem } from '../../../page/problem.ts';
import type { PopupProps } from '../../pages/popup/props.ts';
import { type PdfChoices, pdfWorker } from './calls.ts';
import { PdfControls, useStatus } from './controls.tsx';
import { pdfTab } from './tab.ts';
import './controls.css';

/** Until a preview comes, only the tab knows whether it shows a PDF. Most web pages are read before it is asked. */
const ASK_AFTER_MS = 500;

/** Firefox would leave the popup open over the tab that shows the reader view, still speaking of this one. */
function useLeavingFor(tabId: number, isPdf: boolean): void {
  useEffect(() => {
    if (!import.meta.env.FIREFOX || !isPdf) return;
    const leave = ({ openerTabId }: browser.Tabs.Tab): void => void (openerTabId === tabId && window.close());
    browser.tabs.onCreated.addListener(leave);
    return () => browser.tabs.onCreated.removeListener(leave);
  }, [tabId, isPdf]);
}

export function PdfPopup(props: PopupProps & { problem: Problem | undefined; readAgain(): void }): ComponentChildren {
  const { tab, preview, problem, report, readAgain, attempt } = props;
  const [isLate, setLate] = useState(false);
  useEffect(() => void setTimeout(() => setLate(true), ASK_AFTER_MS), []);
  const ask = useCallback(() => pdfTab(tab.id).status(), [tab.id]);
  const status = useStatus(ask, preview ? preview.isPdf : isLate || !!problem);
  useLeavingFor(tab.id, !!status);
  if (preview && !preview.isPdf) return null;
  const choose = (change: Partial<PdfChoices>): void =>
    attempt(async () => {
      await pdfTab(tab.id).choose(change);
      report(undefined);
      readAgain();
    });
  const cancel = (): void => attempt(() => pdfTab(tab.id).cancel());
  const pickFile = (): void => attempt(() => pdfWorker.open({ tabId: tab.id }).then(() => window.close()));
  return <PdfControls url={tab.url} {...{ status, problem, choose, cancel, pickFile }} />;
}

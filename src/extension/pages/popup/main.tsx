import { render } from 'preact';
import browser from 'webextension-polyfill';
import { setUpPage } from '../../platform/i18n.ts';
import './popup.css';
import { Popup } from './popup.tsx';
import { PreviewFeed } from './preview-feed.ts';

/** Long enough to send the tab its script, so that it reads the page while the popup is drawn. */
const TAB_HEAD_START_MS = 6;

/** `?tab=ID` lets the page be opened in a window of its own. */
async function findTab(): Promise<browser.Tabs.Tab | undefined> {
  const named = new URLSearchParams(location.search).get('tab');
  if (named) return browser.tabs.get(Number(named));
  return (await browser.tabs.query({ active: true, currentWindow: true }))[0];
}

setUpPage();
void findTab().then((found) => {
  const { id = -1, windowId = -1, url = '', incognito = false } = found ?? {};
  const feed = new PreviewFeed(id);
  setTimeout(
    () => render(<Popup tab={{ id, windowId, url, incognito }} feed={feed} />, document.body),
    TAB_HEAD_START_MS,
  );
});

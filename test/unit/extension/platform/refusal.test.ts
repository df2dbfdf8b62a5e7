import { expect, test } from 'vitest';
import { causeOfRefusal } from '../../../../src/extension/platform/refusal.ts';

const firefoxRefusal = 'Missing host permission for the tab';

test.each([
  [{ url: 'chrome://settings/' }, 'Cannot access a chrome:// URL', 'browser-page'],
  [{}, 'Cannot access a chrome:// URL', 'browser-page'],
  [{ url: 'about:reader?url=https://example.com/' }, firefoxRefusal, 'browser-page'],
  [{ url: 'view-source:https://example.com/' }, firefoxRefusal, 'browser-page'],
  [{}, 'The extensions gallery cannot be scripted.', 'extension-store'],
  [{ url: 'https://addons.mozilla.org/en-US/firefox/' }, firefoxRefusal, 'extension-store'],
  [{ url: 'https://example.com/Paper.PDF?page=2' }, firefoxRefusal, 'pdf'],
  [{ url: 'https://example.com/paper/7', favIconUrl: 'chrome://global/skin/icons/pdf.svg' }, firefoxRefusal, 'pdf'],
  [{ url: 'file:///home/me/paper.pdf' }, firefoxRefusal, 'pdf'],
  [{ url: 'https://example.com/?next=paper.pdf' }, firefoxRefusal, 'protected-page'],
  [{ url: 'file:///home/me/page.html' }, firefoxRefusal, 'file-access'],
  [{}, 'Cannot access contents of url "file:///home/me/page.html".', 'file-access'],
  [{ url: 'https://example.com/' }, 'Frame with ID 0 is showing error page', 'error-page'],
  [{ url: 'https://example.com/', discarded: true }, '', 'sleeping-tab'],
  [{}, firefoxRefusal, 'no-access'],
])('%j refused with "%s" is %s', (tab, error, cause) => {
  expect(causeOfRefusal(tab, error)).toBe(cause);
});

import type { RateRequest } from '../../features/models/local/calls.ts';
import type { ClipboardContent } from '../../platform/messaging/core.ts';
import type { CallResult, Envelope } from '../../platform/messaging/protocol.ts';

// This page starts on the way to every copy and has no API but `runtime`, so it imports no code for that.

/** The page can never have the focus that `navigator.clipboard` needs. */
function write({ text, html }: ClipboardContent): boolean {
  document.oncopy = (event) => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
    if (html !== undefined) event.clipboardData?.setData('text/html', html);
  };
  const written = document.execCommand('copy');
  document.oncopy = null;
  return written;
}

chrome.runtime.onMessage.addListener((envelope: Envelope, sender, respond: (outcome: CallResult) => void) => {
  if (envelope.to !== 'offscreen' || !sender.url?.startsWith(`${location.origin}/`)) return;
  if (envelope.feature === 'model') {
    void import('../../features/models/local/run-thread.ts')
      .then(({ rateInThread }) => rateInThread(envelope.input as RateRequest))
      .then(respond);
    return true;
  }
  const written = write(envelope.input as ClipboardContent);
  respond(written ? { value: null } : { problem: { code: 'clipboard', message: 'execCommand' } });
});

import type { ComponentChildren } from 'preact';
import type { Problem } from '../../page/problem.ts';
import { type Notice, problemNotices, type Result } from '../platform/notice.ts';
import { Icon } from './icon.tsx';
import { icons } from './icons.ts';

/** Shows nothing without a notice. */
export function NoticeBox({
  notice,
  children,
}: {
  notice: Notice | undefined;
  children?: ComponentChildren;
}): ComponentChildren {
  if (!notice) return null;
  return (
    <div class={`notice ${notice.tone}`} role={notice.tone === 'error' ? 'alert' : 'status'}>
      <Icon path={notice.tone === 'success' ? icons.check : icons.alert} />
      <div>
        <p>{notice.message}</p>
        {notice.details?.map((line) => (
          <p key={line} class="hint">
            {line}
          </p>
        ))}
        {children}
      </div>
    </div>
  );
}

/** What is wrong with the result on show. `tone` is for remarks that leave it whole. */
export function Problems({
  problems,
  tone,
  result,
}: {
  problems: Problem[];
  tone?: Notice['tone'];
  result?: Result;
}): ComponentChildren {
  return problemNotices(problems, tone, result).map((notice) => <NoticeBox key={notice.message} notice={notice} />);
}

/** Without `done`, shows only that work is going on. */
export function Progress({ label, done, total }: { label: string; done?: number; total?: number }): ComponentChildren {
  return <progress class="progress" aria-label={label} {...(done !== undefined && { value: done, max: total })} />;
}

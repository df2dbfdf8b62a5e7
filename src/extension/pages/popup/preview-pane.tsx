import type { ComponentChildren } from 'preact';
import type { Problem } from '../../../page/problem.ts';
import type { Preview } from '../../content/page-calls.ts';
import { plural, t } from '../../platform/i18n.ts';
import { Problems } from '../../ui/feedback.tsx';
import { Icon } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import { percentSaved, roundTokens } from '../../ui/size.ts';
import { RichText } from './rich-text.tsx';

/** Headings, and the addresses of links and images. */
const accents = /(^#{1,6} .*$|(?<=\])\(\S+\))/m;

/** The exact text, with its headings made strong and its addresses faint. */
function MarkdownText({ text }: { text: string }): ComponentChildren {
  return text.split(accents).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} class={part.startsWith('#') ? 'heading' : 'address'}>
        {part}
      </span>
    ),
  );
}

function Meter({ size }: Pick<Preview, 'size'>): ComponentChildren {
  const saved = percentSaved(size);
  return (
    <div class="size" id="size">
      <div class="meter" aria-hidden="true">
        <div style={{ width: `${100 - saved}%` }} />
      </div>
      <span>
        <b>{t('number', size.kept.words)}</b> {plural('ofWords', size.page.words)}
      </span>
      <span>
        <b>≈{t('number', roundTokens(size.kept.tokens))}</b> {plural('ofTokens', roundTokens(size.page.tokens))}
      </span>
      {saved > 0 && <span class="saved">{t('percentLess', saved)}</span>}
    </div>
  );
}

function Empty({
  icon,
  message,
  role,
}: {
  icon: string;
  message: string;
  role: 'alert' | 'status';
}): ComponentChildren {
  return (
    <div class="pane empty" role={role}>
      <Icon path={icon} size={28} />
      <p>{message}</p>
    </div>
  );
}

interface PaneProps {
  preview: Preview | undefined;
  problem: Problem | undefined;
  /** Leaves only the figures, to make room for the options. */
  collapsed: boolean;
}

export function PreviewPane({ preview, problem, collapsed }: PaneProps): ComponentChildren {
  if (problem) return <Empty icon={icons.alert} message={problem.message} role="alert" />;
  if (!preview) return <div class="pane loading" role="status" aria-label={t('loadingPreview')} />;
  const { text, html, format, problems, size, complete } = preview;
  if (!text && !collapsed)
    return <Empty icon={icons.search} message={problems.at(-1)?.message ?? t('nothingKept')} role="status" />;
  return (
    <>
      <div class={collapsed ? 'pane collapsed' : 'pane'}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section class="source" aria-label={t('preview')} tabIndex={0} hidden={collapsed}>
          {html ? (
            <RichText html={html} />
          ) : (
            <pre id="preview">{format === 'markdown' ? <MarkdownText text={text} /> : text}</pre>
          )}
          {!complete && <p class="hint">{t('previewGoesOn')}</p>}
        </section>
        <Meter size={size} />
      </div>
      <Problems problems={problems} />
    </>
  );
}

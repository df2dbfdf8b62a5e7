import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';

const PREVIEW_CHARS = 20_000;

export function MarkdownPreview({ markdown }: { markdown: string }): ComponentChildren {
  return (
    <>
      <textarea readOnly class="preview" aria-label={t('preview')} value={markdown.slice(0, PREVIEW_CHARS)} />
      {markdown.length > PREVIEW_CHARS && <p class="hint">{t('previewGoesOn')}</p>}
    </>
  );
}

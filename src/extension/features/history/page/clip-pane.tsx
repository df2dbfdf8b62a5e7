import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { DESTINATION_IDS, type DestinationId } from '../../../../page/note.ts';
import { t } from '../../../platform/i18n.ts';
import { Button } from '../../../ui/button.tsx';
import { NoticeBox, Problems } from '../../../ui/feedback.tsx';
import { Select } from '../../../ui/fields.tsx';
import { icons } from '../../../ui/icons.ts';
import { noteDefaults } from '../../notes/defaults.ts';
import { MarkdownPreview } from '../../tabs/markdown-preview.tsx';
import { useLatest } from '../../tabs/use-latest.ts';
import { markdownOf } from '../markdown.ts';
import type { Entry } from '../store/records.ts';
import { titleOf } from '../wording.ts';
import { type Actions, clippingOf, copyClip, sendClip } from './actions.ts';

/** One clip's Markdown. The last clip stays until the next is loaded, so that its title and text always agree. */
export function ClipPane({
  entry: asked,
  actions: { run, busy },
}: {
  entry: Entry;
  actions: Actions;
}): ComponentChildren {
  const [chosen, choose] = useState<DestinationId>();
  const { value, failure } = useLatest(async () => {
    const [clipping, defaults] = await Promise.all([clippingOf(asked), noteDefaults(asked.metadata.url)]);
    return { entry: asked, markdown: markdownOf(clipping), usual: asked.delivery?.destination ?? defaults.destination };
  }, [asked.id, asked.at, asked.markCount]);
  if (!value) return <NoticeBox notice={failure} />;
  const { entry, markdown, usual } = value;
  const destinations = DESTINATION_IDS.map((id) => ({ value: id, label: t(`notesTo_${id}`) }));
  return (
    <section class="card stack document" aria-label={t('historyMarkdown')}>
      <div>
        <h2 dir="auto">{titleOf(entry)}</h2>
        <p class="hint address" dir="ltr">
          {entry.metadata.url}
        </p>
      </div>
      <div class="row">
        <Button kind="primary" name="copy" icon={icons.copy} onClick={() => run(() => copyClip(entry))}>
          {t('copy')}
        </Button>
        <Button
          name="send"
          icon={icons.note}
          disabled={busy}
          onClick={() => run(() => sendClip(entry, chosen ?? usual))}
        >
          {t(entry.kind === 'note' ? 'historySendAgain' : 'historySend')}
        </Button>
        <Select
          label={t('historyDestination')}
          name="destination"
          hideLabel
          choices={destinations}
          value={chosen ?? usual}
          onChange={(id: DestinationId) => choose(id)}
        />
      </div>
      <Problems problems={entry.problems} />
      <MarkdownPreview markdown={markdown} />
    </section>
  );
}

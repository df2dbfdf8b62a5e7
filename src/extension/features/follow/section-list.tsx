import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isUnder, type ListedPage } from '../../../follow/section.ts';
import { plural, t } from '../../platform/i18n.ts';
import type { Notice } from '../../platform/notice.ts';
import { Button } from '../../ui/button.tsx';
import { NoticeBox } from '../../ui/feedback.tsx';
import { Select } from '../../ui/fields.tsx';
import type { Origin } from './site-reader.ts';
import { nameSome } from './sources.ts';

interface Folder {
  url: string;
  pages: ListedPage[];
}

/** From the page's own folder up to the site's root, each that holds more pages than the one before. */
function foldersOf({ url, pages }: Origin): Folder[] {
  const { origin, pathname } = new URL(url);
  const steps = pathname.split('/').filter(Boolean);
  const folders: Folder[] = [];
  for (let depth = steps.length; depth >= 0; depth--) {
    const folder = [origin, ...steps.slice(0, depth), ''].join('/');
    const under = pages.filter((page) => isUnder(page.url, folder));
    if (under.length > (folders.at(-1)?.pages.length ?? 1)) folders.push({ url: folder, pages: under });
  }
  return folders;
}

interface SectionListProps {
  origin: Origin;
  notice: Notice | undefined;
  /** Called inside the click. */
  onStart(pages: ListedPage[]): void;
}

/** The pages that would be read. None of them has been opened yet. */
export function SectionList({ origin, notice, onStart }: SectionListProps): ComponentChildren {
  const folders = useMemo(() => foldersOf(origin), [origin]);
  const [chosenUrl, choose] = useState<string>();
  const [unticked, setUnticked] = useState<ReadonlySet<string>>(new Set());
  const folder = folders.find(({ url }) => url === chosenUrl) ?? folders[0];
  if (!folder) return <NoticeBox notice={{ tone: 'info', message: t('followNothingListed') }} />;
  const ticked = folder.pages.filter(({ url }) => !unticked.has(url));
  const isAll = ticked.length === folder.pages.length;
  const acting = origin.acting.filter(({ url }) => isUnder(url, folder.url));
  const choices = folders.map(({ url, pages }) => ({
    value: url,
    label: plural('followFolderChoice', pages.length, url.replace(/^\w+:\/\//, '')),
  }));
  return (
    <section class="card stack" aria-label={t('followList')}>
      <Select label={t('followFolder')} name="folder" choices={choices} value={folder.url} onChange={choose} />
      <p class="hint">{t('followAccessWhy', new URL(origin.url).hostname)}</p>
      <div class="row">
        <Button kind="primary" name="start" disabled={ticked.length === 0} onClick={() => onStart(ticked)}>
          {plural('followStart', ticked.length)}
        </Button>
        <p class="hint count">{t('followTicked', ticked.length, folder.pages.length)}</p>
        <Button
          kind="quiet"
          small
          name="tick-all"
          onClick={() => setUnticked(new Set(isAll ? folder.pages.map(({ url }) => url) : []))}
        >
          {t(isAll ? 'tabsTickNone' : 'tabsTickAll')}
        </Button>
      </div>
      <NoticeBox notice={notice} />
      <ul class="tabs">
        {folder.pages.map(({ url, title }) => (
          <li key={url}>
            <label class={unticked.has(url) ? 'tab listed' : 'tab listed included'}>
              <input
                type="checkbox"
                checked={!unticked.has(url)}
                onChange={() =>
                  setUnticked(
                    (urls) => new Set(urls.has(url) ? [...urls].filter((other) => other !== url) : [...urls, url]),
                  )
                }
              />
              <span class="title" dir="auto">
                {title || t('tabsUntitled')}
              </span>
              <span class="hint address" dir="ltr">
                {url.slice(folder.url.length)}
              </span>
            </label>
          </li>
        ))}
      </ul>
      {acting.length > 0 && <p class="hint acting">{t('followActing', nameSome(acting))}</p>}
    </section>
  );
}

import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';

const grains = [
  ['wheat', 14],
  ['rice', 13],
  ['oats', 12],
] as const;

/** A short article amid the usual clutter, for the real filter to sort out. */
export function Sample(): ComponentChildren {
  return (
    <div class="sample">
      <nav>
        {(['home', 'shop', 'account'] as const).map((link) => (
          <a key={link} href={`#${link}`}>
            {t(`sampleLink_${link}`)}
          </a>
        ))}
      </nav>
      <main>
        <article>
          <h1>{t('sampleTitle')}</h1>
          <p>{t('sampleIntro')}</p>
          <h2>{t('sampleMethodHeading')}</h2>
          <ol>
            <li>{t('sampleStepPour')}</li>
            <li>{t('sampleStepRepeat')}</li>
          </ol>
          <h2>{t('sampleStorageHeading')}</h2>
          <p>{t('sampleStorage')}</p>
          <table>
            <thead>
              <tr>
                <th>{t('sampleCrop')}</th>
                <th>{t('sampleMoisture')}</th>
              </tr>
            </thead>
            <tbody>
              {grains.map(([grain, percent]) => (
                <tr key={grain}>
                  <td>{t(`sampleGrain_${grain}`)}</td>
                  <td>{percent}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </article>
      </main>
      <footer class="newsletter">
        <a href="#subscribe">{t('sampleNewsletter')}</a>
      </footer>
    </div>
  );
}

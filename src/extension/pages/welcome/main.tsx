import { render } from 'preact';
import { createOverlay } from '../../content/overlay.ts';
import guideCss from '../../features/welcome/guide.css?inline';
import { Guide } from '../../features/welcome/guide.tsx';
import { loadContentScripts } from '../../features/welcome/load-scripts.ts';
import { Sample } from '../../features/welcome/sample.tsx';
import '../../features/welcome/welcome.css';
import { t } from '../../platform/i18n.ts';

document.title = t('welcomeTitle');
void loadContentScripts().then(() => {
  // Like all of Winnow's controls, the guide is in an overlay, which a copy leaves out.
  const overlay = createOverlay('guide', guideCss, new AbortController().signal);
  document.body.before(overlay.host);
  render(<Guide />, overlay);
  render(<Sample />, document.body);
});

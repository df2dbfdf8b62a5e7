import { render } from 'preact';
import { createOverlay } from '../../content/overlay.ts';
import { start } from '../../content/start.ts';
import guideCss from '../../features/welcome/guide.css?inline';
import { Guide } from '../../features/welcome/guide.tsx';
import { Sample } from '../../features/welcome/sample.tsx';
import '../../features/welcome/welcome.css';
import { setUpPage, t } from '../../platform/i18n.ts';

setUpPage(t('welcomeTitle'));
// The shortcuts, the menus and the popup then reach this page as they reach any tab.
start();
// Like all of Winnow's controls, the guide is in an overlay, which a copy leaves out.
const overlay = createOverlay('guide', guideCss, new AbortController().signal);
document.body.before(overlay.host);
render(<Guide />, overlay);
render(<Sample />, document.body);

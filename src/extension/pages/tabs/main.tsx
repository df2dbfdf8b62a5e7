import { render } from 'preact';
import { AccessGate } from '../../features/tabs/access-gate.tsx';
import { setUpPage, t } from '../../platform/i18n.ts';
import '../../features/tabs/tabs.css';

setUpPage(`${t('tabsTitle')} · ${t('extensionName')}`);
render(<AccessGate />, document.body);

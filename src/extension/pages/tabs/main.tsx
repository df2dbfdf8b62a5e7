import { render } from 'preact';
import { AccessGate } from '../../features/tabs/access-gate.tsx';
import { t } from '../../platform/i18n.ts';
import '../../features/tabs/tabs.css';

document.title = `${t('tabsTitle')} · ${t('extensionName')}`;
render(<AccessGate />, document.body);

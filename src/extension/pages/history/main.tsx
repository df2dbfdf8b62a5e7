import { render } from 'preact';
import { HistoryPage } from '../../features/history/page/page.tsx';
import { setUpPage, t } from '../../platform/i18n.ts';
import '../../features/history/page/history.css';

setUpPage(`${t('historyTitle')} · ${t('extensionName')}`);
render(<HistoryPage />, document.body);

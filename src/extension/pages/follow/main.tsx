import { render } from 'preact';
import { FollowPage } from '../../features/follow/page.tsx';
import { setUpPage, t } from '../../platform/i18n.ts';
import '../../features/follow/follow.css';

const opened = new URLSearchParams(location.search);
const reach = opened.get('reach') === 'piece' ? 'piece' : 'section';
const title = t(reach === 'piece' ? 'followPiece' : 'followSection');
setUpPage(`${title} · ${t('extensionName')}`);
render(<FollowPage tabId={Number(opened.get('tab'))} reach={reach} title={title} />, document.body);

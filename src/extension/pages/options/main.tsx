import { render } from 'preact';
import { setUpPage, t } from '../../platform/i18n.ts';
import './options.css';
import { Options } from './options.tsx';

setUpPage(t('settingsTitle'));
render(<Options />, document.body);

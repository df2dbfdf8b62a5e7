import { render } from 'preact';
import { t } from '../../platform/i18n.ts';
import './options.css';
import { Options } from './options.tsx';

document.title = t('settingsTitle');
render(<Options />, document.body);

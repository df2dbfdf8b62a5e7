import type { SettingsState } from '../../../ui/hooks.ts';
import type { NotesSettings } from '../settings.ts';

export interface FormProps {
  settings: NotesSettings;
  save: SettingsState<NotesSettings>['save'];
}

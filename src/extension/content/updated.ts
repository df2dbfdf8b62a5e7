import { t } from '../platform/i18n.ts';
import { isLive } from '../platform/live.ts';
import type { Host } from './host.ts';

/** A script that an update has left behind can no longer draw its controls, so it closes them and says why. */
export function closeIfUpdated({ session, toast }: Host): boolean {
  if (isLive()) return false;
  session.reset();
  toast({ tone: 'error', message: t('extensionUpdated') });
  return true;
}

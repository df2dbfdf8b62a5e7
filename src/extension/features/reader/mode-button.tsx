import type { ComponentChildren } from 'preact';
import type { PopupProps } from '../../pages/popup/props.ts';
import { IconButton } from '../../ui/button.tsx';

type Mode = (tabId: number) => { toggle(): Promise<void> };

interface ModeButtonProps {
  popup: PopupProps;
  id: string;
  icon: string;
  label: string;
  mode: Mode;
}

/** Opens the reader view or review mode, and gets the popup out of its way. */
export function openMode({ tab, attempt }: PopupProps, mode: Mode): void {
  attempt(async () => {
    await mode(tab.id).toggle();
    window.close();
  });
}

export function ModeButton({ popup, mode, ...button }: ModeButtonProps): ComponentChildren {
  return <IconButton {...button} onClick={() => openMode(popup, mode)} />;
}

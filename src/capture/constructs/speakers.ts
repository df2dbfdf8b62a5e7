import * as Attribute from '../attributes.ts';
import type { DomAccess } from '../dom-access.ts';
import type { Draft } from '../draft.ts';
import { addLabel } from '../embedded.ts';
import type { Scope } from '../scope.ts';
import * as Trait from '../traits.ts';
import { safely } from '../unshadow.ts';

const chats = new WeakMap<DomAccess, boolean>();

function speakerNamed(name: string | null | undefined): string | undefined {
  if (/^(?:user|human)$/i.test(name ?? '')) return 'User';
  return /^(?:assistant|bot|model|ai)$/i.test(name ?? '') ? 'Assistant' : undefined;
}

const speakerInNames = (names: string): string | undefined =>
  speakerNamed(/user|human|assistant|bot|model/i.exec(names)?.[0]);

/** Forums have a "message-user" too. Only a chat has the other side. */
function isChat(source: DomAccess): boolean {
  const isAssistant = (element: Element): boolean => {
    const names = safely(element).getAttribute('class') ?? '';
    return (Trait.inNames(names) & Trait.SPEAKER) !== 0 && speakerInNames(names) === 'Assistant';
  };
  const known =
    chats.get(source) ??
    [...source.document.querySelectorAll('[class*="assistant"], [class*="bot"], [class*="model"]')].some(isAssistant);
  chats.set(source, known);
  return known;
}

/** Who speaks in a turn of a chat, where the markup says so. */
export function speakerOf({ element, names, traits, source }: Scope): string | undefined {
  const declared = speakerNamed(Attribute.SPEAKER_NAMES.map((name) => element.getAttribute(name)).find(Boolean));
  return declared ?? (traits & Trait.SPEAKER && isChat(source) ? speakerInNames(names) : undefined);
}

/** Chats name the speaker only for screen readers, in one word that cannot carry an instruction. */
export function speakerInHiddenHeading({ element }: Scope): string | undefined {
  return /^\s*([\w-]{1,16}) (?:said|says|wrote|replied):?\s*$/.exec(element.textContent ?? '')?.[1];
}

export function addSpeaker(draft: Draft, scope: Scope, speaker: string | undefined): void {
  const { blocks, boxes, line } = draft;
  const named = !line.start && boxes[blocks.at(-1)?.box ?? 0]?.role === 'speaker';
  if (speaker && !named) addLabel(draft, scope, speaker, 'speaker');
}

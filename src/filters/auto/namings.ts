import { boxKind } from '../../page/box.ts';
import type { Box } from '../../page/page.ts';
import { hashNameWords, hashText } from './hash.ts';
import * as Landmark from './landmarks.ts';

const NAME_WORDS = 6;

/** What boxes of the same tag and names have in common. */
export interface Naming {
  index: number;
  tag: string;
  words: number[];
  /** Equal for boxes with the same tag and first name. */
  kind: number;
  /** The landmarks that its tag makes it, and those that its names suggest. */
  tagged: number;
  named: number;
  /** Another tag's naming with the same names. */
  other: Naming | undefined;
}

/** A page repeats its names, so each is read once. */
export function namer(): (box: Box) => Naming {
  const byNames = new Map<string, Naming>();
  const kinds = new Map<string, number>();
  let count = 0;
  return (box) => {
    const { names, tag } = box;
    const first = byNames.get(names || tag);
    for (let known = first; known; known = known.other) if (known.tag === tag) return known;
    const words = [hashText(tag) ^ 1];
    const kindName = names[0] === '#' ? tag : boxKind(box);
    const kind = kinds.get(kindName) ?? kinds.size;
    kinds.set(kindName, kind);
    const naming: Naming = {
      index: count++,
      tag,
      words: names ? hashNameWords(names, NAME_WORDS, words) : words,
      kind,
      tagged: Landmark.ofTagOrRole(tag),
      // A custom element's tag is a name too.
      named: (names ? Landmark.inNames(names) : 0) | (tag.includes('-') ? Landmark.inNames(tag) : 0),
      other: first,
    };
    byNames.set(names || tag, naming);
    return naming;
  };
}

import * as Attribute from './attributes.ts';
import type { Scope } from './scope.ts';
import * as Trait from './traits.ts';
import * as Within from './within.ts';

const MAX_CLASS_CHARS = 300;
const MAX_ROLE_CHARS = 40;
const MAX_ID_CHARS = 60;

/** Gives the function that sets an element's names, role and traits. A page repeats its names, so it remembers them. */
export function namer(): (scope: Scope, element: Element, attributes: number) => void {
  const traitsByName = new Map<string, number>();
  return (scope, element, attributes) => {
    let names = attributes & Attribute.CLASS ? (element.getAttribute('class') as string) : '';
    let traits = 0;
    if (names.length > MAX_CLASS_CHARS) names = names.slice(0, MAX_CLASS_CHARS);
    if (attributes & Attribute.ROLE) {
      scope.role = element.getAttribute('role') as string;
      names += ` ${scope.role.slice(0, MAX_ROLE_CHARS)}`;
      traits = Trait.ROLE;
    }
    names = names.trim();
    // An id is often a heading's own words, so only classes and roles give traits.
    if (names) {
      let named = traitsByName.get(names);
      if (named === undefined) {
        named = Trait.inNames(names);
        traitsByName.set(names, named);
      }
      traits |= named;
    }
    if (traits !== 0) {
      if (traits & Trait.MENU && scope.tag !== 'body') scope.within |= Within.MENU;
      scope.traits = traits & ~Trait.MENU;
    }
    const id = attributes & Attribute.ID ? element.getAttribute('id') : '';
    scope.names = id ? `${names}${names && ' '}#${id.slice(0, MAX_ID_CHARS)}` : names;
  };
}

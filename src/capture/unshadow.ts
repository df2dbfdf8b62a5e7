export const IN_BROWSER = typeof getComputedStyle === 'function';

/**
 * A view of a form or document in which named children cannot stand in for DOM properties,
 * as `<input name="firstChild">` otherwise does. Only browsers have that behaviour.
 */
export function unshadow<Target extends Node>(node: Target): Target {
  if (!IN_BROWSER) return node;
  const prototype: object = Object.getPrototypeOf(node);
  return new Proxy(node, {
    get: (target, key) => {
      const value: unknown = Reflect.get(key in prototype ? prototype : target, key, target);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/** Only forms are shadowed, and a shadowed `localName` is itself no string. */
export function safely(element: Element): Element {
  const tag: unknown = element.localName;
  return tag === 'form' || typeof tag !== 'string' ? unshadow(element) : element;
}

import { createElement } from '../../../content/overlay.ts';

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

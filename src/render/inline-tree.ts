import type { OutputOptions } from '../page/options.ts';
import type { Inline } from '../page/page.ts';
import type { TreeNode } from '../page/tree.ts';
import { element } from './element.ts';

export interface InlineContext {
  options: OutputOptions;
  /** A footnote's number, given its box; nothing if the note is not kept. */
  footnoteNumber(box: number): number | undefined;
}

function append(nodes: TreeNode[], node: TreeNode): void {
  const last = nodes.length - 1;
  const previous = last < 0 ? undefined : nodes[last];
  if (typeof node === 'string' && typeof previous === 'string') {
    nodes[last] = previous.endsWith(' ') && node.startsWith(' ') ? previous + node.slice(1) : previous + node;
  } else if (
    typeof node === 'object' &&
    typeof previous === 'object' &&
    node.tag === 'code' &&
    previous.tag === 'code'
  ) {
    previous.children = [`${previous.children[0]}${node.children[0]}`];
  } else if (node !== '') {
    nodes.push(node);
  }
}

/** Removes the spaces and breaks that a left-out image leaves at an edge. Gives whether there were any. */
function trimEdge(nodes: TreeNode[], side: 'start' | 'end'): boolean {
  for (let trimmed = false; ; trimmed = true) {
    const index = side === 'start' ? 0 : nodes.length - 1;
    const node = nodes[index];
    const rest =
      typeof node === 'string'
        ? side === 'start'
          ? node.trimStart()
          : node.trimEnd()
        : node?.tag === 'br'
          ? ''
          : node;
    if (rest === node || rest === undefined) return trimmed;
    if (rest === '') nodes.splice(index, 1);
    else nodes[index] = rest;
  }
}

export function isPlain(content: Inline[]): content is [string] {
  return content.length === 1 && typeof content[0] === 'string';
}

function wrap(
  nodes: TreeNode[],
  tag: string,
  content: Inline[],
  context: InlineContext,
  attributes?: Record<string, string>,
): void {
  if (isPlain(content)) {
    nodes.push(element(tag, [content[0]], attributes));
    return;
  }
  const children = convert(content, context, []);
  const before = trimEdge(children, 'start');
  const after = trimEdge(children, 'end');
  if (before) append(nodes, ' ');
  if (children.length > 0) nodes.push(element(tag, children, attributes));
  if (after) append(nodes, ' ');
}

function convert(content: Inline[], context: InlineContext, nodes: TreeNode[]): TreeNode[] {
  for (let index = 0; index < content.length; index++) {
    const item = content[index] as Inline;
    if (typeof item === 'string') {
      append(nodes, item);
      continue;
    }
    switch (item.type) {
      case 'link':
        if (context.options.links === 'none' || !item.url) convert(item.content, context, nodes);
        else wrap(nodes, 'a', item.content, context, { href: item.url });
        break;
      case 'code':
        append(nodes, element('code', [item.text]));
        break;
      case 'image':
        if (context.options.images !== false) nodes.push(element('img', [], { src: item.url, alt: item.alt }));
        break;
      case 'math':
        nodes.push(element('span', [item.tex], { 'data-math': 'inline' }));
        break;
      case 'footnote': {
        const number = context.footnoteNumber(item.box)?.toString();
        if (number)
          nodes.push(element('sup', [element('a', [number], { href: `#fn-${number}` })], { 'data-footnote': number }));
        break;
      }
      case 'break':
        nodes.push(element('br'));
        break;
      default:
        wrap(nodes, item.type, item.content, context);
    }
  }
  return nodes;
}

export function inlineTree(content: Inline[], context: InlineContext): TreeNode[] {
  if (isPlain(content)) return [content[0]];
  const nodes = convert(content, context, []);
  trimEdge(nodes, 'start');
  trimEdge(nodes, 'end');
  return nodes;
}

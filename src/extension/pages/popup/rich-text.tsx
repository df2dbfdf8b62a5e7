import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '../../platform/i18n.ts';

const TAGS =
  /^(?:h[1-6]|p|div|br|hr|[uo]l|li|pre|code|blockquote|figure|figcaption|table|thead|tbody|t[rhd]|strong|em|del|mark|su[bp])$/;

/** Nothing here loads or leads anywhere: a picture shows as its description, and a link as its text. */
function draw(node: Node): ComponentChildren {
  if (!(node instanceof Element)) return node.textContent;
  const { localName: tag } = node;
  if (tag === 'img') return <span class="picture">{node.getAttribute('alt') || t('previewPicture')}</span>;
  const children = [...node.childNodes].map(draw);
  if (tag === 'a') return <u title={node.getAttribute('href') ?? undefined}>{children}</u>;
  if (!TAGS.test(tag)) return children;
  // The page's headings are no part of the popup's own outline.
  if (/^h\d/.test(tag)) return <p class={`title ${tag}`}>{children}</p>;
  const layout = ['start', 'colspan', 'rowspan'].map((name) => [name, node.getAttribute(name) ?? undefined]);
  return h(tag, Object.fromEntries(layout), children);
}

/** The copy's HTML as it will paste. */
export function RichText({ html }: { html: string }): ComponentChildren {
  const content = useMemo(() => draw(new DOMParser().parseFromString(html, 'text/html').body), [html]);
  return (
    <div id="preview" class="rich" dir="auto">
      {content}
    </div>
  );
}

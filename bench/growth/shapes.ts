import { SENTENCE, times } from './text.ts';

/** The content of a page of any size. */
export const SHAPES: Record<string, (count: number) => string> = {
  paragraphs: (count) => times(count, (mark) => `<p>Paragraph ${mark} ${SENTENCE}</p>`),
  'list items': (count) => `<ol>${times(count, (mark) => `<li>Entry ${mark} ${SENTENCE}</li>`)}</ol>`,
  'table rows': (count) =>
    `<table><tr><th>Name</th><th>Value</th></tr>${times(count, (mark, index) => `<tr><td>${mark}</td><td>${index * 7}</td></tr>`)}</table>`,
  'code lines': (count) =>
    `<pre><code>${times(count, (mark) => `<span class="line"><span class="k">let</span> <span class="n">${mark}</span> = 1;</span>\n`)}</code></pre>`,
  'thread posts': (count) =>
    times(
      count,
      (mark, index) =>
        `<div class="post"><div class="author"><a href="/u/${index % 50}">user${index % 50}</a></div><div class="body"><p>Post ${mark} ${SENTENCE}</p></div></div>`,
    ),
  'closed details': (count) =>
    times(count, (mark) => `<details><summary>Question</summary><p>Answer ${mark} ${SENTENCE}</p></details>`),
  'content-visibility: auto': (count) =>
    times(count, (mark) => `<section style="content-visibility: auto"><p>Part ${mark} ${SENTENCE}</p></section>`),
  'inline elements': (count) =>
    `<p>${times(count, (mark, index) => (index % 2 ? `<b>${mark}</b> and ` : `<a href="/${index}">${mark}</a> or, `))}</p>`,
};

export function largePage(content: string): string {
  return `<!doctype html><title>Large</title><nav><a href="/">Home</a></nav><main><h1>Large</h1>${content}</main>`;
}

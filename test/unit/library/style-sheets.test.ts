import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clip } from '../../../src/library/index.ts';
import { parseHtml } from '../../../src/library/node/index.ts';

const WORDS = 'Marked words of some length';
const MARKED = `<div id="outer" class="box"><p id="it" class="it also">${WORDS}</p></div>`;

async function copy(css, body = MARKED) {
  const html = `<!doctype html><style>${css}</style><body><p style="color:#000!important">Plain words.</p>${body}`;
  return (await clip(parseHtml(html), { filters: [{ type: 'none' }] })).markdown;
}

describe('a style sheet', () => {
  test.each([
    '.it{display:none}',
    'DIV > P.it.also { DISPLAY : NONE }',
    '#it{display:none} .box .it.also{display:block}',
    '.it{display:none!important} #it{display:block}',
    '.it{display:none} :where(#it){display:block}',
    ':is(#it){display:none} .it.also{display:block}',
    '.it{display:none;display:bogus}',
    '.it{display:none;*display:block}',
    '.it{display:none} .it,:bogus{display:block}',
    '.it{d\\69splay:n\\6f ne}',
    '.x{content:"};"} .it{display:none',
    '<!-- .it{display:none} -->',
    '.box:has(> .it){display:none}',
    'body > p + .box p{display:none}',
    '.absent, .it{display:none}',
    'body > p ~ div > .it{display:none}',
    'p:nth-child(1):nth-last-of-type(odd).it{display:none}',
    '.it:not(:hover){display:none}',
    '@media (min-width:1000px){.it{display:none}}',
    '@media print, screen and (60em <= width < 1400px){.it{display:none}}',
    '@supports (display:grid) and (not (-moz-appearance:none)){.it{display:none}}',
    '@layer a,b; @layer b{.it{display:none}} @layer a{#it{display:block}}',
    '.it{display:none} @layer a{#it{display:block}}',
    '@layer a{.it{display:none!important}} #it{display:block!important}',
    '.box{color:red; .it{display:none}}',
    '.it{.box > &{@media screen{display:none}}}',
    '@scope (.box){p{display:none}}',
    ':root{--a:none} .box{--b:var(--a)} .it{display:var(--b)}',
    '.it{--a:var(--a);display:var(--a,none)}',
    '@property --a{syntax:"*";inherits:true;initial-value:0} .it{opacity:var(--a)}',
    '.box{visibility:hidden}',
    '.box{font-size:0} .it{font-size:2em}',
    '.box{font-size:10px} .it{font-size:10%}',
    '.it{opacity:1%}',
    '.it{position:absolute;left:calc(-100vw - 10em)}',
    '.box{color:white}',
    '.box{background:#123} .it{color:hsl(210 50% 13%)}',
    '.it{color:oklch(1 0 0)}',
    '.it{color:color-mix(in srgb, red 1%, transparent)}',
    '.box{color:navy;background:currentColor}',
  ])('hides text with %s', async (css) => {
    expect(await copy(css)).toMatch(/Plain words.\n$/);
  });

  test.each([
    '.it{display:none} .also{display:block}',
    '.it{display:none;all:unset}',
    '.it:hover,.it::before,.it::selection{display:none}',
    '.box ~ *, .it ~ p{display:none}',
    '@media print{.it{display:none}}',
    '@media (max-width:600px){.it{display:none}}',
    '@media (prefers-color-scheme:dark){.it{color:white}}',
    '@supports not (display:grid){.it{display:none}}',
    '@keyframes a{p{display:none}}',
    '.it{display:none;display:var(--missing)}',
    '.it:not(:defined){display:none}',
    '.box{visibility:hidden} .it{visibility:visible}',
    '.box{font-size:0} .it{font-size:1rem}',
    '.box{background:black;color:white}',
    '.box{background:url(night.jpg);color:white}',
    '.box{background:linear-gradient(navy,black);color:white}',
    '.box{color:white} .box::before{content:"";position:absolute;inset:0;background:black}',
    '.it{color:transparent;background:linear-gradient(red,blue);-webkit-background-clip:text}',
    ':root{color-scheme:dark} .it{color:white}',
  ])('leaves text with %s', async (css) => {
    expect(await copy(css)).toContain(WORDS);
  });

  test.each([
    ['.it{display:none}', `<p class="it" style="display:block">${WORDS}</p>`, true],
    ['.it{display:none!important}', `<p class="it" style="display:block">${WORDS}</p>`, false],
    ['p{color:white}', `<div><img src="a.jpg" style="position:absolute"><p>${WORDS}</p></div>`, true],
    ['p{color:white}', `<div><img src="a.jpg"><p style="position:absolute">${WORDS}</p></div>`, true],
    ['p{color:white}', `<div><img src="a.jpg"><p>${WORDS}</p></div>`, false],
    ['', `<table bgcolor="000080"><tr><td><font color="white">${WORDS}</font></table>`, true],
    ['', `<p><font color="white">${WORDS}</font>`, false],
    ['', `<iframe width="1" height="1" srcdoc="<p>${WORDS}"></iframe>`, false],
    ['', `<iframe srcdoc="<style>p{display:none}</style><p>${WORDS}"></iframe>`, false],
    ['.it{display:none}', `<div><template shadowrootmode="open"><p class="it">${WORDS}</template></div>`, true],
    ['', `<div><template shadowrootmode="open"><style>:host>p{opacity:0}</style><p>${WORDS}</template></div>`, false],
    [
      '',
      `<div><template shadowrootmode="open"><style>::slotted(p){opacity:0}</style><slot></slot></template><p>${WORDS}</div>`,
      false,
    ],
    [
      '.it{display:none} :checked~.it{display:block}',
      `<div><input type="checkbox"><label>More</label><p class="it">${WORDS}</div>`,
      true,
    ],
    ['.it{display:none}', `<div><input type="checkbox"><label>More</label><p class="it">${WORDS}</div>`, false],
    ['.it{display:none} b:hover .it{display:block}', `<p>See <b>this<span class="it">${WORDS}</span></b>.`, true],
    ['.it{display:none} b:hover .it{display:block}', `<p>See <b><span class="it">${WORDS}</span></b>.`, false],
    ['.fade{opacity:0}', `<p class="fade">${WORDS}</p><script></script>`, true],
    ['.fade{opacity:0}', `<p class="fade">${WORDS}</p>`, false],
  ])('%s with %s shows the text: %s', async (css, body, isShown) => {
    expect((await copy(css, body)).includes(WORDS)).toBe(isShown);
  });

  test('whose custom properties or nesting double at each step is still read', async () => {
    const doubling = Array.from({ length: 60 }, (_, at) => `--v${at + 1}:var(--v${at}) var(--v${at});`).join('');
    expect(await copy(`.it{--v0:a;${doubling}color:var(--v60)} p{${'& &{'.repeat(60)}display:none`)).toContain(WORDS);
  });

  test('with rules about siblings stays within the limit on a long page', async () => {
    const body = `<div>${'<p>Row</p>\n'.repeat(15_000)}<hr class="end"><p>${WORDS}</p></div>`;
    expect(await copy('.end ~ p{display:none} p:nth-child(odd){color:navy}', body)).not.toContain(WORDS);
  }, 60_000);

  test('never fails a copy, however broken it is', async () => {
    const pieces =
      '{ } ; : , ( ) & " \\ /* .x p * > :is( :nth-child( :host @media @layer @import @scope @supports color width font --a var( calc( rgb( 1px !important'.split(
        ' ',
      );
    const sheets = fc.array(fc.constantFrom(...pieces, ' ', '.it{'), { maxLength: 20, size: 'max' });
    await fc.assert(
      fc.asyncProperty(sheets, async (sheet) => void expect(await copy(sheet.join(''))).toContain('Plain words.')),
      { seed: 1, numRuns: Number(process.env.WINNOW_PROPERTY_RUNS ?? 200) },
    );
  });
});

describe('the label of a diagram', () => {
  test.each([
    [`<text x="10" y="60" fill="none">${WORDS}</text>`, false],
    [`<text x="10" y="60" fill-opacity="0">${WORDS}</text>`, false],
    [`<g opacity="0"><text x="10" y="60">${WORDS}</text></g>`, false],
    [`<g fill="#fff"><text x="10" y="60">${WORDS}</text></g>`, false],
    [`<text x="10" y="900">${WORDS}</text>`, false],
    [`<g transform="translate(-900)"><text x="10" y="60">${WORDS}</text></g>`, false],
    [`<text x="10" y="60" transform="scale(.01)">${WORDS}</text>`, false],
    [`<rect y="40" width="100%" height="40" fill="#246"/><text x="10" y="60" fill="#246">${WORDS}</text>`, false],
    [`<rect y="40" width="100%" height="40" fill="#246"/><text x="10" y="60" fill="#fff">${WORDS}</text>`, true],
    [`<path d="M0 40h600v40H0z"/><text x="10" y="60" fill="#fff">${WORDS}</text>`, true],
    [`<g transform="translate(0 960) scale(1)"><text x="10" y="-900">${WORDS}</text></g>`, true],
    [`<text transform="rotate(-90)" x="-100" y="20">${WORDS}</text>`, true],
    [`<text x="10" y="60" fill="none" stroke="red">${WORDS}</text>`, true],
  ])('%s is shown: %s', async (label, isShown) => {
    const markdown = await copy('', `<svg width="600" viewBox="0 0 600 200"><text y="20">Boiler</text>${label}</svg>`);
    expect([markdown.includes('Boiler'), markdown.includes(WORDS)]).toEqual([true, isShown]);
  });
});

test('a sign that a sheet draws between two words keeps them apart', async () => {
  const html = `<style>.type:before{content:':'}</style><p><b>jobs</b><span class="type">integer</span></p>`;
  expect((await clip(parseHtml(html), { filters: [{ type: 'none' }] })).text).toContain('jobs: integer');
});

import { describe, expect, test } from 'vitest';
import { INVARIANTS } from '../../../../src/filters/auto/invariants/invariants.ts';
import { decisionOn, keptText } from './decide.ts';
import { paragraph, prose, SITES, times } from './sites.ts';

const plain = (html) => SITES['a site with landmarks'](`<h1>Winter stores</h1>${html}`);
const busy = (html) => SITES['a busy site'](`<h1>Winter stores</h1>${html}`);
const posts = (name, texts) =>
  texts
    .map(
      (text, index) =>
        `<div class="${name}"><div class="by"><a href="/u/${index}">keeper${index}</a></div><div class="text"><p>${text}</p></div></div>`,
    )
    .join('');
const COPY = 'MAYBE the hives should be weighed twice in a hard winter.';

/** For each invariant, a page on which it alone turns the model's verdict: what it `keeps`, what it `drops`, and what it `leaves`. */
const CASES = {
  title: { html: busy(prose(2)), keeps: ['Winter stores'] },
  banners: {
    html: plain(
      `${prose(4)}<div class="cookie-notice" role="dialog"><p>YES to cookies?</p></div><div><p>YES, write to me.</p><input type="email"></div>`,
    ),
    drops: ['to cookies', 'write to me'],
  },
  discussion: {
    type: 'thread',
    html: busy(posts('entry', ['YES, my hive felt light this morning, so what now?', 'Fondant, and soon.', 'Same.'])),
    keeps: ['Fondant', 'Same.', 'keeper2'],
  },
  comments: {
    html: busy(
      `${prose(5)}<div id="comments">${posts('entry', ['YES, a very useful piece, thank you.', 'YES, we lost two colonies this way.'])}</div>`,
    ),
    drops: ['useful piece', 'two colonies'],
  },
  labels: {
    html: plain(
      `<p>YES, also in <a rel="alternate" hreflang="fr" href="/fr">French</a></p>${prose(2)}<p>Related: <a href="/a">YES, seven smokers we loved</a></p><p>Читайте также: <a href="/b">YES, о роях</a></p><h2>2. Related work</h2><p><a href="/c">YES, Seeley on swarms</a></p><p>YES, feeding is in <a rel="next" href="/2">the next chapter</a>.</p>${prose(2, 2)}<table><tr><td><a accesskey="p" href="/0">YES, back</a></td><td><a accesskey="n" href="/2">On</a></td></tr><tr><td>YES, 1. Swarms</td><td>3. Feeding</td></tr></table>`,
    ),
    drops: ['French', 'seven smokers', 'о роях', 'back', 'Swarms\t'],
    leaves: ['Seeley', 'the next chapter'],
  },
  repeats: {
    html: busy(`${prose(2)}<p>${COPY}</p><p>${COPY}</p><div class="small-screens"><div>${COPY}</div></div>`),
    drops: [`${COPY}\n${COPY}\n${COPY}`],
    leaves: [`${COPY}\n${COPY}`],
  },
  price: { type: 'product', html: busy(`<div>£34.00</div>${prose(2)}`), keeps: ['£34.00'] },
  strays: {
    html: `${plain(`<div class="toolbar"><a href="/print">MAYBE print</a></div>${prose(3)}`)}<div class="footnote">MAYBE less in the south</div><div>MAYBE made in a shed</div>`,
    drops: ['print', 'in a shed'],
    leaves: ['in the south'],
  },
  holes: {
    html: plain(
      `${paragraph(0)}<table><tr><td>A</td><td>31</td></tr><tr><td>B</td><td>27</td></tr></table><aside><div>Less in the south.</div></aside><div class="share"><div>Tell a friend</div></div>${paragraph(1)}<pre>weigh</pre>`,
    ),
    keeps: ['B\t27', 'in the south', '\nweigh'],
    leavesOut: ['Tell a friend'],
  },
  siblings: { html: busy(`${prose(3)}<p>The end.</p>`), keeps: ['The end.'] },
  introduced: {
    html: busy(
      `${prose(2)}<p>YES, the course has two parts:</p><ul><li><a href="/1">Spring</a></li><li><a href="/2">Harvest</a></li></ul>`,
    ),
    keeps: ['Spring', 'Harvest'],
  },
  sources: {
    html: busy(
      `${prose(2)}<h2>Sources</h2><ul>${times(2, (index) => `<li><a href="https://other.example/${index}">A census of wild colonies, part ${index}</a></li>`)}</ul>`,
    ),
    keeps: ['Sources', 'part 1'],
  },
  units: {
    html: busy(`${prose(2)}<ul><li>YES, sugar</li><li>Water</li><li><p>Salt</p></li></ul>`),
    keeps: ['Water', 'Salt'],
  },
  headings: {
    html: busy(`${prose(2)}<h2>NEARLY spring</h2>${prose(2, 2)}<h2>MAYBE this helped?</h2>`),
    keeps: ['NEARLY spring'],
    drops: ['this helped'],
  },
  pictures: {
    html: busy(
      `${paragraph(0)}<figure><img src="/hive.jpg" alt="Hive"><figcaption>A hive in snow</figcaption></figure><div class="promo"><img src="/offer.jpg" alt="Offer"></div>${paragraph(1)}`,
    ),
    keeps: ['hive.jpg', 'A hive in snow'],
    leavesOut: ['offer.jpg'],
  },
} satisfies Record<keyof typeof INVARIANTS, unknown>;

test('every invariant has a case', () => expect(Object.keys(CASES)).toEqual(Object.keys(INVARIANTS)));

test("a manual's column holds a second chapter of which the model is unsure", async () => {
  const chapters = `<section><h1>Winter stores</h1>${prose(6)}</section><section><h1>Scales</h1><p>Tare them first.</p></section>`;
  const decision = await decisionOn(SITES['a busy site'](chapters), 'docs');
  INVARIANTS.holes(decision);
  expect(keptText(decision)).toContain('Tare them first.');
});

test('an earlier invariant outranks a later one', async () => {
  const decision = await decisionOn(busy(posts('entry', [COPY, 'YES, but not in a frost.'])), 'thread');
  INVARIANTS.discussion(decision);
  decision.dropAll(decision.survey.root, 'boilerplate');
  expect(keptText(decision)).toBe(`keeper0\n${COPY}\nkeeper1\nYES, but not in a frost.`);
});

test('signed replies that outweigh a long opening stay, if the page may well be a thread', async () => {
  const replies = posts(
    'entry',
    Array(12)
      .fill('We fed fondant in January, and the colony came through well.')
      .map((text, index) => `${text} ${index}`),
  );
  const keepsReplies = async (threadChance) => {
    const decision = await decisionOn(busy(`${prose(3)}<div id="comments">${replies}</div>`));
    decision.types.thread = threadChance;
    INVARIANTS.discussion(decision);
    return keptText(decision).includes('came through');
  };
  expect([await keepsReplies(0.4), await keepsReplies(0.1)]).toEqual([true, false]);
});

test.each([
  ['/u/7', true],
  ['/author/marit', false],
])('replies named as comments stay if the opener, at %s, is a member like them', async (profile, stay) => {
  const replies = posts('entry', ['Fondant, and soon, right over the cluster.', 'We fed ours in January too.']);
  const html = `<div><a href="${profile}">Marit</a></div>${prose(6)}<div id="comments">${replies}</div>`;
  const decision = await decisionOn(busy(html));
  decision.types.thread = 0.1;
  INVARIANTS.discussion(decision);
  expect(keptText(decision).includes('Fondant')).toBe(stay);
});

test('a single comment is kept when comments are asked for, without the form to add one', async () => {
  const comments = `<div id="comments">${posts('entry', ['A useful piece.'])}<form><p>Be polite.</p></form></div>`;
  const decision = await decisionOn(busy(`${prose(3)}${comments}`), 'article', true);
  INVARIANTS.comments(decision);
  expect(keptText(decision)).toContain('A useful piece.');
  expect(keptText(decision)).not.toContain('Be polite');
});

describe('the invariant', () => {
  test.each(Object.entries(CASES))(
    '%s',
    async (name, { html, type, keeps = [], drops = [], leaves = [], leavesOut = [] }) => {
      const decision = await decisionOn(html, type);
      const before = keptText(decision);
      for (const text of keeps) expect(before).not.toContain(text);
      for (const text of drops) expect(before).toContain(text);
      INVARIANTS[name](decision);
      for (const text of [...keeps, ...leaves]) expect(keptText(decision)).toContain(text);
      for (const text of [...drops, ...leavesOut]) expect(keptText(decision)).not.toContain(text);
    },
  );
});

const keptByAll = async (html, type) => {
  const decision = await decisionOn(html, type);
  for (const hold of Object.values(INVARIANTS)) hold(decision);
  return keptText(decision);
};

test("a post's signature goes, and a post that only says it has one stays", async () => {
  const signed = (text) => `${text}</p><div class="sig_text"><div>YES, four hives and a bad back</div></div><p>`;
  const html = posts('entry', ['YES, my hive felt light this morning, so what now?', 'Fondant, and soon.'].map(signed));
  const text = await keptByAll(busy(html), 'thread');
  expect(text).toContain('Fondant');
  expect(text).not.toContain('bad back');
  expect(await keptByAll(busy(html.replaceAll('"entry"', '"entry has-signature"')), 'thread')).toContain('Fondant');
});

test("a manual keeps the headings that head nothing, and not the site's name above them", async () => {
  const page = `<h1>NEARLY the whole book</h1><div><h3>NEARLY a chapter</h3><h1>Winter stores</h1><div><h3>NEARLY Marit</h3></div><div><h3>NEARLY Jon</h3></div>${prose(4)}</div>`;
  const lines = (await keptByAll(page, 'docs')).split('\n').slice(0, 4);
  expect(lines).toEqual(['NEARLY a chapter', 'Winter stores', 'NEARLY Marit', 'NEARLY Jon']);
});

test("a plain site's column takes in short lines of which the model is unsure", async () => {
  const cards = times(6, (index) => `<div><div>MAYBE jar ${index}</div><div>NEARLY £${index}</div></div>`);
  const html = `<header><h1>Winter stores</h1><p>YES, from our hives.</p></header><section>${cards}</section><footer>Ours</footer>`;
  const text = await keptByAll(html, 'collection');
  for (const line of ['jar 0', 'jar 5', '£5']) expect(text).toContain(line);
});

test('the title is the top heading that adds a kicker to it, and not the breadcrumb that ends in it', async () => {
  const crumbs = '<ol class="breadcrumb"><li><a href="/">Home</a></li><li>Winter stores</li></ol>';
  const { survey } = await decisionOn(`${crumbs}<h1>Bees: Winter stores</h1>${prose(2)}`);
  expect(survey.title.block.level).toBe(1);
});

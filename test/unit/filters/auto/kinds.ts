import { paragraph, prose, times } from './sites.ts';

const CHORUS = '<p>Hum, little sisters, hum along<br>the summer is short and the winter long</p>';
const ANSWERS = ['Fondant.', 'Yes, the same here.', 'Which floor do you use?', 'Mesh.', 'Fondant.', 'Thanks, all.'];
const NAMES = ['drone42', 'Marit', 'waxwing', 'Tom Ash', 'propolis', 'skep'];
const QUESTION =
  'My hive felt light when I lifted it this morning, and it is only January. What should I feed them, and how much of it?';
const POSTS = [
  ['hazel_b', 'Has anyone tried oxalic acid in a mild December? I worry that the queen has not stopped laying.'],
  ['Jon', 'Yes.'],
  ['mead', '+1'],
  ['Ola N', 'Wait for a frost.'],
  ['hazel_b', 'Will do'],
  ['kit', 'Same'],
];
const quoted = (depth) =>
  depth ? `<blockquote><p>Level ${depth}: is the roof on?</p>${quoted(depth - 1)}</blockquote>` : '';

/** Kinds of content that a model is apt to lose. Each holds `has` as often as it is listed, and nothing of `lacks`. */
export const kinds = {
  'the end of a long page': {
    html: `${prose(600)}<p>That is all.</p>`,
    has: ['(Note 0.)', '(Note 598.)', '(Note 599.)', 'That is all.'],
  },
  'the end of a long page of sections': {
    html: times(80, (index) => `<section><h2>Visit ${index}</h2><p>Calm today.</p>${paragraph(index)}</section>`),
    has: ['## Visit 79', '(Note 79.)', ...Array(80).fill('Calm today.')],
  },
  'deeply quoted short replies': {
    html: `<p>It is on, and strapped down.</p>${quoted(9)}`,
    has: ['strapped down', 'Level 9:', 'Level 5:', 'Level 1:'],
  },
  'a chorus': {
    html: `<div class="lyrics">${times(3, (verse) => `<p>Verse ${verse} begins with the clover in flower<br>and ends in a thundery shower</p>${CHORUS}`)}</div>`,
    has: ['Verse 2', ...Array(3).fill('Hum, little sisters')],
  },
  'a section that repeats another': {
    html: `${paragraph(0)}<div class="wood"><h2>Wooden hives</h2>${paragraph(1)}</div><div class="poly"><h2>Foam hives</h2>${paragraph(1)}</div>`,
    has: ['## Foam hives', '(Note 1.)', '(Note 1.)'],
  },
  'notes in the margin': {
    html: times(
      3,
      (index) => `${paragraph(index)}<aside class="margin"><p>Aside ${index}: less in a mild year.</p></aside>`,
    ),
    has: ['Aside 0', 'Aside 1', 'Aside 2'],
  },
  'a boxed remark': {
    html: `${prose(2)}<div class="sidebar"><p class="title"><b>Going further</b></p><p>Luggage scales will do for weighing, one side at a time.</p></div>${prose(2, 2)}`,
    has: ['Going further', 'Luggage scales'],
  },
  'links that a sentence introduces': {
    html: `${prose(3)}<p>We buy our frames from these makers:</p><ul><li><a href="https://a.example/">Thorn and Son</a></li><li><a href="https://b.example/">Maisey</a></li><li><a href="https://c.example/">Northern Wax</a></li></ul>`,
    has: ['Thorn and Son', 'Maisey', 'Northern Wax'],
  },
  'a list of sources': {
    html: `${prose(4)}<h2>Sources</h2><ol><li><a href="https://a.example/1">Winter losses in the north</a>, 2018</li><li><a href="https://b.example/2">A census of wild colonies</a>, 2021</li><li><a href="https://c.example/3">https://c.example/3</a></li></ol>`,
    has: ['## Sources', 'Winter losses', 'A census', 'c.example/3'],
  },
  ingredients: {
    html: `${paragraph(0)}<div class="card"><div class="card-meta"><span>Makes 2 kg</span> <span>40 minutes</span></div><aside class="ingredients"><h2>Ingredients</h2><ul><li>2 kg sugar</li><li>500 ml water</li><li>1 tsp vinegar</li></ul></aside><h2>Method</h2><ol><li>Boil to 117 degrees.</li><li>Beat until white.</li></ol></div>`,
    has: ['Makes 2 kg', '2 kg sugar', '1 tsp vinegar', 'Beat until white'],
  },
  specifications: {
    html: `<div class="price">£34.00</div><button>Add to basket</button>${paragraph(3)}<div class="specs"><h2>Specifications</h2>${[
      ['Height', '28 cm'],
      ['Steel', 'Grade 304'],
      ['Weight', '900 g'],
    ]
      .map(([name, value]) => `<div class="spec"><div>${name}</div><div>${value}</div></div>`)
      .join('')}</div>`,
    has: ['£34.00', '28 cm', 'Grade 304', '900 g'],
    lacks: ['Add to basket'],
  },
  'a closing table and sample': {
    html: `${prose(3)}<table><tr><th>Hive</th><th>kg</th></tr><tr><td>A</td><td>31</td></tr><tr><td>B</td><td>27</td></tr></table><pre>weigh --all</pre>`,
    has: ['| B | 27 |', 'weigh --all'],
  },
  'nothing but a table': {
    html: `<table><tr><th>Day</th><th>kg</th></tr>${times(150, (day) => `<tr><td>${day}</td><td>${day % 7}.5</td></tr>`)}</table>`,
    has: ['| 0 | 0.5 |', '| 149 | 2.5 |'],
  },
  'nothing but a sample': {
    html: `<pre>${times(60, (hive) => `weigh(hive, ${hive})\n`)}</pre>`,
    has: ['weigh(hive, 11)'],
  },
  'short answers in a thread': {
    html: [QUESTION, ...ANSWERS]
      .map(
        (text, index) =>
          `<div class="entry"><div class="who"><a href="/profile/${index}">${NAMES[index % 6]}</a> <span>${index + 3} Jan</span></div><div class="said"><p>${text}</p></div><div class="do"><a href="/quote/${index}">Quote</a></div></div>`,
      )
      .join(''),
    has: ['felt light', ...ANSWERS, 'waxwing', 'skep'],
    lacks: ['Quote'],
  },
  'short turns in a chat': {
    html: ['Is it too cold?', 'Yes.', 'And tomorrow?', 'Yes.']
      .map((text, index) => `<div data-message-author-role="${index % 2 ? 'assistant' : 'user'}"><p>${text}</p></div>`)
      .join(''),
    has: ['too cold?', 'Yes.', 'Yes.', 'And tomorrow?'],
  },
  'a notice with a code': {
    html: '<div>Hello Marit,</div><div>Your place on the spring course is booked, and we look forward to seeing you.</div><div>Gate code: <b>7731</b></div>',
    has: ['Hello Marit', '7731'],
  },
  'an article in Greek, with teasers after it': {
    html: `<div class="k">${times(3, (index) => `Οι μέλισσες χρειάζονται περίπου είκοσι κιλά μέλι για τον χειμώνα, γι' αυτό οι μελισσοκόμοι ζυγίζουν κάθε κυψέλη το φθινόπωρο, πριν από το κρύο (${index}).<br><br>`)}</div><div class="m">${times(5, (index) => `<div class="t"><a href="/n/${index}">Νέα μέτρα για τους παραγωγούς της περιοχής ${index}</a><div>Το υπουργείο ανακοίνωσε χθες ότι οι αιτήσεις θα γίνονται δεκτές μέχρι...</div></div>`)}</div>`,
    has: ['(0)', '(2)'],
    lacks: ['Το υπουργείο'],
  },

  'references set as paragraphs': {
    html: `${prose(3)}<hr><p><strong>References</strong></p><p>[1] <a href="https://x.example/a">Seeley, The Wisdom of the Hive</a></p><p>[2] <a href="https://y.example/b">Winston, The Biology of the Honey Bee</a></p>`,
    has: ['References', 'Seeley', 'Winston'],
  },
  'further reading': {
    html: `${prose(3)}<h3>Further reading</h3><ul><li><a href="https://x.example/a">The national bee unit’s winter leaflet</a></li><li><a href="https://y.example/b">Feeding fondant safely</a></li></ul>`,
    has: ['Further reading', 'winter leaflet', 'fondant safely'],
  },
  "the site's own pages, where a sentence introduces them": {
    html: `${prose(2)}<p>The course has three parts:</p><ol><li><a href="/c/1">Spring</a></li><li><a href="/c/2">Swarms</a></li><li><a href="/c/3">Harvest</a></li></ol>${prose(1, 3)}`,
    has: ['Spring', 'Harvest'],
  },
  'a recipe card of plain boxes': {
    html: `${prose(2)}<section class="wprm-recipe"><div class="wprm-recipe-meta"><div>Prep 10 min</div><div>Serves 8</div></div><div class="wprm-ingredients"><h3>You will need</h3><div class="ing">200 g honey</div><div class="ing">3 eggs</div><div class="ing">Salt</div></div><h3>Steps</h3><ol><li>Whisk.</li><li>Bake for an hour.</li></ol></section>`,
    has: ['Serves 8', '200 g honey', 'Salt', 'Whisk.'],
  },
  'ingredients to tick off': {
    html: `${paragraph(1)}<form><h2>Ingredients</h2><ul><li><label><input type="checkbox"> 1 kg sugar</label></li><li><label><input type="checkbox"> 630 ml water</label></li></ul></form><h2>Method</h2>${prose(2, 2)}`,
    has: ['1 kg sugar', '630 ml water'],
  },
  'folded specifications': {
    html: `<p class="price">€219</p>${paragraph(2)}<details><summary>Technical data</summary><dl><dt>Drum</dt><dd>40 cm</dd><dt>Frames</dt><dd>4</dd><dt>Drive</dt><dd>Hand crank</dd></dl></details><table><tr><td>SKU</td><td>EX-440</td></tr><tr><td>Warranty</td><td>2 years</td></tr></table>`,
    has: ['€219', '40 cm', 'Hand crank', 'EX-440'],
  },
  'one-word posts with unmarked names': {
    html: `<ol>${POSTS.map(([n, t], i) => `<li class="msg"><header><b>${n}</b> <time>${i + 1} Dec</time></header><div class="txt">${t}</div></li>`).join('')}</ol>`,
    has: ['oxalic', 'Yes.', '+1', 'Wait for a frost', 'Will do', 'Same', 'mead'],
  },
  'one-word answers with names below them': {
    html: `<div class="question"><div class="post-text"><p>${POSTS[0][1]}</p></div><div class="user"><a href="/users/1">hazel_b</a></div></div><h2>3 answers</h2>${POSTS.slice(
      1,
      4,
    )
      .map(
        ([n, t]) =>
          `<div class="answer"><div class="post-text"><p>${t}</p></div><div class="user"><a href="/users/${n}">${n}</a></div></div>`,
      )
      .join('')}`,
    has: ['oxalic', 'Yes.', '+1', 'Wait for a frost', 'Ola N'],
  },
  'a poem of boxes with a refrain': {
    html: times(
      3,
      (i) => `<div class="stanza"><div>Line ${i} of the morning</div><div>and the bees come home</div></div>`,
    ),
    has: ['Line 2', 'and the bees come home', 'and the bees come home', 'and the bees come home'],
  },
  'a long list': { html: `<ul>${times(900, (i) => `<li>Hive ${i}, checked.</li>`)}</ul>`, has: ['Hive 899,'] },
  'side notes in plain boxes': {
    html: times(
      3,
      (i) =>
        `<div class="para">${paragraph(i)}<div class="side-note"><small>Side ${i}. In the north, more.</small></div></div>`,
    ),
    has: ['Side 0', 'Side 2'],
  },
  'a mail that quotes a mail': {
    html: `<p>Agreed.</p>${paragraph(0)}<p>On Monday, Jon wrote:</p><blockquote><p>Shall we move them?</p><p>On Sunday, Kit wrote:</p><blockquote><p>The field floods.</p><blockquote><p>Where are the hives?</p></blockquote></blockquote></blockquote><p>-- Marit</p>`,
    has: ['Agreed.', 'move them', 'field floods', 'Where are'],
  },
  'a last line that is built unlike the text': {
    html: `${prose(4)}<div class="k"><em>Corrected in May: weigh them in kilos.</em></div>`,
    has: ['Corrected in May'],
  },
  'a closing aside': {
    html: `${prose(4)}<aside><h3>Getting there</h3><p>Bus 14 stops at the orchard gate every half hour until nine.</p></aside>`,
    has: ['Bus 14'],
  },
  "references in the article's footer": {
    html: `${prose(4)}<footer><h2>References</h2><ol><li>Bain, M. (1999). <a href="https://o.example/a">Bees of the north</a>.</li><li>Reid, J. (2004). Wax. Tern Press.</li></ol></footer>`,
    has: ['## References', 'Bees of the north', 'Tern Press'],
  },
  'a section of links among the text': {
    html: `${prose(2)}<h2>Makers</h2><ul><li><a href="https://a.example">Thorn</a></li><li><a href="https://b.example">Northern Wax</a></li></ul><h2>Feeding</h2>${prose(2, 2)}`,
    has: ['## Makers', 'Northern Wax'],
  },
  'links in plain boxes, where a sentence introduces them': {
    html: `${prose(2)}<p>You will need these forms:</p><div><a href="/f/1.pdf">Hive record</a></div><div><a href="/f/2.pdf">Medicine log</a></div>${prose(1, 2)}`,
    has: ['Hive record', 'Medicine log'],
  },
  'an article, without the appeal after it': {
    html: `${prose(4)}<aside><p>Enjoying this? Become a supporter for five pounds a month.</p><a href="/join">Join now</a></aside>`,
    has: ['Note 3'],
    lacks: ['Become a supporter'],
  },
  'a box of facts': {
    html: `${prose(2)}<div class="box"><h3>At a glance</h3><div>Hives: 16</div><div>Founded: 1910</div></div>${prose(2, 2)}`,
    has: ['Hives: 16', 'Founded: 1910'],
  },
  'the foot of a table': {
    html: `${prose(3)}<table><tr><th>Hive</th><th>Weight</th></tr><tr><td>A</td><td>31</td></tr></table><p class="table-footer"><small>In kilos, weighed in June.</small></p>${prose(1, 3)}`,
    has: ['In kilos'],
  },
  'a postscript': { html: `${prose(5)}<p>Thanks for reading.</p><p>P.S. Bring gloves.</p>`, has: ['Bring gloves'] },
  'an article, without the links to share it and to read on': {
    html: `${prose(3)}<div><span>Share this</span><ul><li><a href="https://facebook.example/s">Facebook</a></li><li><a href="https://x.example/s">Twitter</a></li></ul></div><div><h3>More from us</h3><ul><li><a href="/a">Why our bees swarmed twice last May</a></li><li><a href="/b">Ten plants for a late flow of nectar</a></li></ul></div>`,
    has: ['Note 2'],
    lacks: ['Facebook', 'swarmed twice'],
  },
};

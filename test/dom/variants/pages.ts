const MESSAGES = [
  [
    'alder',
    'My kiln stalls at twenty percent and will not go lower, however long I leave the fans running. What should I check first?',
  ],
  ['birch', 'Vents open?'],
  [
    'cedar',
    'Look at the wick on the wet bulb. When it dries out, the controller believes the air is far wetter than it is.',
  ],
  ['deal', 'Same here.'],
  ['alder', 'It was the wick, thank you.'],
];
const each = (write) => MESSAGES.map(([name, text], index) => write(name, text, index)).join('');
const EVERY_POST = MESSAGES.map(
  ([name, text]) => new RegExp(`${name}[^]{0,120}?${text.slice(0, 20).replace('?', '\\?')}`),
);
const nested = ([[name, text], ...replies]) =>
  `<div class="q1"><div class="q2"><a href="/p/${name}">${name}</a> 3 h</div><div class="q3"><p>${text}</p></div>${replies.length ? `<div class="q4">${nested(replies)}</div>` : ''}</div>`;
const ITEMS = ['Moisture meter', 'Wet bulb wick', 'Vent motor', 'Stacking sticks', 'End sealer', 'Fan belt'];
const CALLS = ['openVent', 'closeVent', 'startFan', 'stopFan', 'readProbe', 'logCycle', 'resetTimer', 'soundAlarm'];
const javaEntry = (name, index) =>
  `<li><section class="detail"><h3>${name}</h3><div class="member-signature"><span>public static</span> <span>int</span> <span>${name}</span>(int bay${index})</div><div class="block">Sends the ${name} command to the controller of one bay, and waits for its answer.</div><dl class="notes"><dt>Parameters:</dt><dd><code>bay${index}</code> - the bay</dd><dt>Returns:</dt><dd>the status of the bay, never negative at all</dd><dt>See Also:</dt><dd><ul><li><a href="#all"><code>${name}All()</code></a></li></ul></dd></dl></section></li>`;
const cEntry = (name, index) =>
  `<div class="refsect2"><h3>kiln_${name} ()</h3><pre>void kiln_${name} (Kiln *kiln);</pre><p>Sends the ${name} command to the controller of one bay, and waits for its answer before it returns.</p><div class="refsect3"><h4>Parameters</h4><div class="informaltable"><table><tr><td class="parameter_name"><p>kiln${index}</p></td><td><p>a <a href="/kiln">Kiln</a> instance</p></td></tr></table></div></div><p class="since">Since: 2.${index}</p></div><hr>`;

export const pages = {
  'an API reference whose entries look like posts': {
    html: `<h1>Class Kiln</h1><section><ul><li><section><h2>Method Details</h2><ul>${CALLS.map(javaEntry).join('')}</ul></section></li></ul></section>`,
    holds: CALLS.map(
      (name, index) => new RegExp(`### ${name}[^#]*Parameters:[^#]*\`bay${index}\` - the bay[^#]*never negative`),
    ),
    type: 'docs',
  },
  'a manual with no heading for its title': {
    html: `<div class="refentry"><h2>Functions</h2>${[...CALLS, ...CALLS.map((name) => `${name}Later`)].map(cEntry).join('')}</div>`,
    holds: CALLS.flatMap((_, index) => [`kiln${index}\n\na [Kiln]`, `Since: 2.${index}`]),
  },
  'a manual that ends with entries that are only headings': {
    html: `<h1>Trait Probe</h1><h2>Functions</h2>${CALLS.map(cEntry).join('')}<h2>Implementors</h2><div>${['Pin', 'Scale', 'Bulb'].map((name) => `<section><h3>impl <a href="/probe">Probe</a> for <a href="/${name}">${name}</a></h3></section>`).join('')}</div><h2>Was this page helpful?</h2>`,
    holds: [/## Implementors\n\n### impl \[Probe\]\S+ for \[Pin\]/, 'for [Scale]', 'for [Bulb]'],
    lacks: ['helpful'],
    type: 'docs',
  },
  'a manual with a toolbar that only its tag names': {
    html: `<div><h1>Trait Probe</h1><manual-toolbar style="display:block"><div><a href="/find">Lookup</a></div><div><a href="/settings">Settings</a></div></manual-toolbar></div><h2>Functions</h2>${CALLS.map(cEntry).join('')}`,
    holds: 'kiln_openVent',
    lacks: ['Lookup', 'Settings'],
  },
  'a forum of articles': {
    html: `<h1>Kiln stalls</h1>${each((name, text) => `<article class="message"><div class="message-user"><h4><a href="/members/${name}">${name}</a></h4><div>Joined 2019</div></div><div class="message-main"><time>May 4</time><div class="bbWrapper">${text}</div><div class="actions"><a href="/like">Like this</a></div></div></article>`)}`,
    holds: EVERY_POST,
    lacks: ['Like this'],
    type: 'thread',
  },
  'a forum about code, with terms in its bylines': {
    html: `<h1>Kiln stalls</h1>${each((name, text) => `<article class="message"><div class="message-user"><a href="/members/${name}">${name}</a><dl><dt>Messages</dt><dd>12</dd></dl></div><div class="bbWrapper"><p>${text} See <code>vent.log</code>.</p><p>Run <code>kiln --${name}</code>.</p></div></article>`)}`,
    holds: EVERY_POST,
    type: 'thread',
  },
  'a forum in a table': {
    html: `<h1>Kiln stalls</h1><table class="forumline">${each((name, text) => `<tr><td><b class="name">${name}</b><br>Posts: 12</td><td><div class="postbody">${text}</div><div><a href="/q">Quote this</a></div></td></tr>`)}</table>`,
    holds: EVERY_POST,
  },
  'a thread with meaningless names': {
    html: `<h1>Kiln stalls</h1>${each((name, text, index) => `<div class="x8"><div class="x9"><b>${name}</b> <span>${index + 2} May</span></div><div class="y1"><p>${text}</p></div><div class="y2"><a href="/r">Report abuse</a></div></div>`)}`,
    holds: EVERY_POST,
    lacks: ['Report abuse'],
  },
  'a reply tree with meaningless names': {
    html: `<h1>Kiln stalls</h1>${nested(MESSAGES)}`,
    holds: [...EVERY_POST, '> > > Same here.'],
  },
  'a chat with roles in class names': {
    html: `<h1>Kiln stalls</h1>${each((_, text, index) => `<div class="message ${index % 2 ? 'assistant' : 'user'}"><p>${text}</p><button>Retry</button></div>`)}`,
    holds: ['**Assistant**\n\nVents open?\n\n**User**', 'It was the wick'],
    lacks: ['Retry'],
    type: 'thread',
  },
  'a grid of products': {
    html: `<h1>Kiln spares</h1><ul class="products">${ITEMS.map((name, index) => `<li class="product"><a href="/p/${index}"><img src="/${index}.jpg" alt=""><h3>${name}</h3></a><span class="price">$${index + 5}.00</span><button>Add to cart</button></li>`).join('')}</ul>`,
    holds: ITEMS.flatMap((name, index) => [`[${name}](https://example.com/p/${index})`, `$${index + 5}.00`]),
    lacks: ['Add to cart'],
  },
  'a list of links': {
    html: `<h1>Yard bulletins</h1><ol>${ITEMS.map((name, index) => `<li><a href="/b/${index}">How to look after your ${name.toLowerCase()} in winter</a> <small>${index + 3} comments</small></li>`).join('')}</ol>`,
    holds: ITEMS.map((_, index) => `in winter](https://example.com/b/${index})`),
  },
  'a product': {
    html: '<h1>Pin moisture meter</h1><div><del>€89,00</del> <ins>€74,50</ins></div><div>Only 3 left</div><button>Buy now</button><h2>About</h2><p>Two steel pins read the moisture of any board in a second, and a table of forty species corrects the figure for you.</p><h2>Details</h2><dl><dt>Range</dt><dd>6 to 44 percent</dd><dt>Battery</dt><dd>9 V</dd></dl><div><h2>You may also like</h2><div><a href="/p/1">Spare pins €4,00</a></div><div><a href="/p/2">Belt pouch €9,00</a></div></div>',
    holds: ['€74,50', '6 to 44 percent', '9 V', 'Two steel pins'],
    lacks: ['Buy now', 'Belt pouch'],
  },
  'a landing page': {
    html: '<section><h1>Dry timber, sooner</h1><p>Kilns that fit in a barn.</p></section><section><h2>Why ours</h2><div><div><h3>Quiet</h3><p>The fans hum below forty decibels.</p></div><div><h3>Frugal</h3><p>A load costs less than a tank of fuel.</p></div></div></section><section><h2>Prices</h2><div><div><h3>Hobby</h3><div>$900</div><ul><li>One cubic metre</li></ul></div><div><h3>Trade</h3><div>$4,000</div><ul><li>Eight cubic metres</li></ul></div></div></section>',
    holds: ['Kilns that fit in a barn.', '### Frugal', 'below forty decibels', '$4,000', 'One cubic metre'],
  },
  'an article with unnamed clutter inside it': {
    html: `<h1>Stacking boards</h1>${MESSAGES.slice(0, 3)
      .map(
        ([, text]) =>
          `<p>${text} Lay the sticks square, one above another, and weight the top of the stack so that no board can twist.</p>`,
      )
      .join('<!--gap-->')
      .replace(
        '<!--gap-->',
        '<div class="z1"><h3>Our weekly letter</h3><p>Tips from the yard, every Friday.</p><input type="email"><button>Join</button></div>',
      )
      .replace(
        '<!--gap-->',
        '<div class="z2"><b>Related:</b><ul><li><a href="/1">Seven saws that we loved this year</a></li><li><a href="/2">The mill that runs on tides</a></li></ul></div><div class="z3">Advertisement</div>',
      )}`,
    holds: ['My kiln stalls', 'Vents open?', 'Look at the wick'],
    lacks: ['weekly letter', 'every Friday', 'Seven saws', 'Advertisement'],
  },
  'a recipe': {
    html: '<h1>Oak-smoked salt</h1><p>Offcuts from the kiln make a mild smoke, and a tray of salt takes it up in an afternoon. It keeps for a year in a jar.</p><div class="card"><div class="times"><div>Takes <b>4 hours</b></div><div>Makes <b>1 jar</b></div></div><h2>You need</h2><ul><li>500 g salt</li><li>2 handfuls of chips</li></ul><h2>Steps</h2><ol><li><p>Spread the salt thinly.</p></li><li><p>Smoke it cold.</p></li></ol></div>',
    holds: ['4 hours', '1 jar', '- 500 g salt', '2. Smoke it cold.'],
  },
  'questions and answers': {
    html: `<h1>Why does it stall</h1><div id="question">${each((name, text, index) => (index ? '' : `<div class="body"><p>${text}</p></div><div class="sig">asked by <a href="/users/1">${name}</a></div>`))}</div><h2>4 answers</h2>${each((name, text, index) => (index ? `<div class="ans"><div class="score">${9 - index}</div><div class="body"><p>${text}</p></div><div class="menu"><a href="/s">Share</a> <a href="/f">Flag this</a></div><div class="user-time">edited May 9</div><div class="sig"><a href="/users/9">elm</a></div><div class="user-time">answered May ${index}</div><div class="sig"><a href="/users/${index}">${name}</a></div></div>` : ''))}`,
    holds: [...MESSAGES.map(([, text]) => text), 'birch', 'cedar', 'deal'],
    lacks: ['Flag this'],
  },
  'a short notice': {
    html: '<h1>Yard closed</h1><p>We reopen on Monday.</p><p>Ring the <a href="/office">office</a> for urgent loads.</p>',
    holds: ['We reopen on Monday.', 'for urgent loads.'],
  },
};

const row = (tag, ...cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
const pane = (rows) => `<div class="pane"><table>${rows}</table></div>`;
const PANES = '.band{display:flex}.pane{overflow:auto}tr{height:30px}table{table-layout:fixed;width:200px}';
const [BAYS, LOADS] = [
  row('td', 'North') + row('td', '') + row('td', 'South'),
  row('td', 'Elm', '3') + row('td', 'Ash', '4') + row('td', 'Oak', '5'),
];
const JOINED = '| Bay | Load | Tons |\n| --- | --- | --- |\n| North | Elm | 3 |\n| | Ash | 4 |\n| South | Oak | 5 |';

export const tables = {
  'a grid whose header and pinned column are tables of their own': {
    css: PANES,
    html: `<div><div class="band">${pane(row('th', 'Bay'))}${pane(row('th', 'Load', 'Tons'))}</div><div class="band">${pane(BAYS)}${pane(LOADS)}</div></div>`,
    holds: JOINED,
  },
  'a pinned column beside the rest, from right to left': {
    css: PANES,
    html: `<div class="band" dir="rtl">${pane(row('th', 'Bay') + BAYS)}${pane(row('th', 'Load', 'Tons') + LOADS)}</div>`,
    holds: JOINED,
  },
  'two tables side by side, with room between them': {
    css: `${PANES}.band{gap:16px}`,
    html: `<div class="band">${pane(row('th', 'Wood', 'Days') + LOADS)}${pane(row('th', 'Load', 'Tons') + LOADS)}</div>`,
    holds: ['| Wood | Days |\n', '\n| Load | Tons |\n'],
  },
  'two header rows with spans': {
    html: '<table><thead><tr><th rowspan="2">Wood</th><th colspan="2">Days</th></tr><tr><th>Thin</th><th>Thick</th></tr></thead><tr><td>Oak</td><td>30</td><td>70</td></tr></table>',
    holds: '| Wood | Days | |\n| --- | --- | --- |\n| | Thin | Thick |\n| Oak | 30 | 70 |',
  },
  'paragraphs and a list in cells': {
    html: '<table><tr><th>Name</th><th align="right">Notes</th></tr><tr><td><p>a</p><p>b</p></td><td><ul><li>one</li><li>two</li></ul></td></tr></table>',
    holds: '| Name | Notes |\n| --- | ---: |\n| a<br>b | • one<br>• two |',
  },
  'sort buttons in the header': {
    html: '<table><thead><tr><th><button>Species</button></th><th><button>Density</button></th></tr></thead><tbody><tr><td>Ash</td><td>680</td></tr></tbody></table>',
    holds: '| Species | Density |\n| --- | --- |\n| Ash | 680 |',
  },
  'a header of bold cells': {
    html: '<table><tr><td><b>Size</b></td><td><b>Cost</b></td></tr><tr><td>Small</td><td>$5</td></tr></table>',
    holds: '| **Size** | **Cost** |\n| --- | --- |\n| Small | $5 |',
  },
  'icons that mean yes and no': {
    html: '<table><tr><th>Plan</th><th>Export</th></tr><tr><td>Free</td><td><svg role="img" aria-label="No"></svg></td></tr><tr><td>Paid</td><td><svg></svg><span class="sr-only">Yes</span></td></tr></table>',
    holds: '| Free | No |\n| Paid | Yes |',
  },
  'an ARIA grid of spans': {
    html: '<div role="grid"><div role="row"><span role="columnheader">Bay</span><span role="columnheader">Load</span></div><div role="row"><span role="gridcell"></span><span role="gridcell">Pine</span></div></div>',
    holds: '| Bay | Load |\n| --- | --- |\n| | Pine |',
  },
  'a CSS grid with no rows, an empty cell and a filtered row': {
    css: '.sheet{display:grid;grid-template-columns:1fr 1fr 1fr}.off{display:none}',
    html: '<div class="sheet"><div class="column-header">Bay</div><div class="column-header">Load</div><div class="column-header">Notes</div><div>North</div><div></div><div><p>Being swept</p></div><div class="off">East</div><div class="off">Elm</div><div class="off">Wet</div><div>South</div><div>Pine</div><div></div></div>',
    holds: '| Bay | Load | Notes |\n| --- | --- | --- |\n| North | | Being swept |\n| South | Pine | |',
    lacks: ['East'],
  },
  'a list under names like those of header cells': {
    html: '<div><div class="col-header">Before the run starts</div><div class="col-header">After the run has ended</div><p>Read the <a href="/load">loading notes</a> with care.</p><ol><li>Shut the vents and let the stack rest overnight.</li></ol></div>',
    holds: '1. Shut the vents',
    lacks: ['|'],
  },
  'a heading bar that is named like a header cell': {
    html: '<div><div class="table-header">Loads this week</div><p>The north bay stood empty until the pine came in.</p></div>',
    holds: 'The north bay stood empty until the pine came in.',
    lacks: ['|'],
  },
  'a fixed header in a table of its own': {
    html: '<div><div><table><thead><tr><th>Species</th><th>Density</th><th></th></tr></thead></table></div><div><table><tr><td>Ash</td><td>680</td></tr><tr><td>Elm</td><td>560</td></tr></table></div></div>',
    holds: '| Species | Density |\n| --- | --- |\n| Ash | 680 |\n| Elm | 560 |',
  },
  'a presentation table': {
    html: '<table role="presentation"><tr><td>Left column text goes here.</td><td>Right column text goes here.</td></tr><tr><td>More.</td><td>And more.</td></tr></table>',
    holds: 'Left column text goes here.\n\nRight column text goes here.',
  },
  'a huge column span': {
    html: '<table><tr><th>A</th><th>B</th></tr><tr><td colspan="100000">wide</td></tr></table>',
    holds: '| A | B |\n| --- | --- |\n| wide | |',
  },
  'a parameter list': {
    css: '.type{margin-left:8px}',
    html: '<dl><dt><code>speed</code><span class="type">number</span></dt><dd>Fan speed.</dd><dt><code>mode</code></dt><dd>Optional.</dd></dl>',
    holds: '**`speed` number**\n\nFan speed.\n\n**`mode`**\n\nOptional.',
  },
  'a column named like line numbers': {
    html: '<table><tr><th>Line<th>Item<th>Count<tr><td class="line-number">1<td>Bolt<td>9</table>',
    holds: '| Line | Item | Count |\n| --- | --- | --- |\n| 1 | Bolt | 9 |',
  },
  'a layout table with a gutter': {
    html: '<table><tr><td class="gutter"></td><td><p>Stack the boards with <a href="/s">stickers</a> between the layers, so that air can pass.</p></td></tr></table>',
    holds: '\n\nStack the boards with [stickers](https://example.com/s) between',
  },
  'row spans over empty rows': {
    html: '<table><tr><th>A<th>B<tr><td rowspan="3">x<td>1<tr><td><tr></tr><tr><td>y<td>2</table>',
    holds: '| x | 1 |\n| y | 2 |',
  },
  'a row span that ends with its group': {
    html: '<table><thead><tr><th rowspan="2">A<th>B<tbody><tr><td>y<td>2</table>',
    holds: '| A | B |\n| --- | --- |\n| y | 2 |',
  },
  'ticks and crosses from an icon font': {
    html: '<table><tr><th>Feature<th>Free<th>Paid<tr><td>Export<td><i class="fa fa-times"></i><td><svg class="lucide lucide-check"></svg><tr><td>Key<td><i class="space-x-2"></i><td><button class="copy-btn"><code>KEY</code></button></table>',
    holds: '| Export | ✗ | ✓ |\n| Key | | `KEY` |',
  },
};

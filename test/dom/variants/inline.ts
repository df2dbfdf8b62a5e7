export const inline = {
  'lazy and responsive images': {
    html: '<p><img alt="A" src="/spacer.gif" data-lazy-src="/a.jpg"></p><p><img alt="B" src="/b.jpg" srcset="/w_1,h_1/b.jpg 1x,/w_2,h_2/b.jpg 2x"></p><img src="https://t.example/p.gif" width="1" height="1">',
    holds: '![A](https://example.com/a.jpg)\n\n![B](https://example.com/w_2,h_2/b.jpg)\n\nWhen',
  },
  'a caption in a div': {
    html: '<div class="wp-caption"><a href="/big.jpg"><img alt="Stack" src="/s.jpg"></a><p class="wp-caption-text">Boards on stickers.</p></div>',
    holds: '[![Stack](https://example.com/s.jpg)](https://example.com/big.jpg)\n\nBoards on stickers.',
  },
  'emoji pictures': {
    html: '<p>Dry at last <img class="emoji" alt="🎉" src="/e.png"> today.</p>',
    holds: 'Dry at last 🎉 today.',
  },
  'a lazy player': {
    html: '<div class="video"><iframe data-src="https://player.example/video/9" title="Loading the kiln"></iframe></div>',
    holds: '[Loading the kiln](https://player.example/video/9)',
  },
  'a player element that waits for a click': {
    html: '<lite-youtube videoid="abc123" playlabel="Kiln tour"></lite-youtube>',
    holds: '[Kiln tour](https://www.youtube.com/watch?v=abc123)',
  },
  'unsafe schemes': {
    html: '<p>Try <a href=" JaVa&#9;Script:x()">this</a>, <a href="data:text/html,x">that</a> or <a href="mailto:a@example.com">mail</a>.</p>',
    holds: 'Try this, that or [mail](mailto:a@example.com).',
  },
  'a heading that links to itself': {
    html: '<h2 id="s"><a class="header" href="#s">Stacking well</a> <span class="mw-editsection">[<a href="?edit">edit</a>]</span></h2>',
    holds: '## Stacking well\n\n',
  },
  'cards in a list': {
    html: '<ul class="cards"><li><a href="/a"><h3>Air drying</h3><p>Slow and cheap, for those with a year to spare.</p></a></li><li><a href="/b"><h3>Solar kilns</h3><p>A greenhouse for boards, with a single fan.</p></a></li></ul>',
    holds: ['### [Air drying](https://example.com/a)', 'A greenhouse for boards'],
  },
  'numbers that jump': {
    html: '<ol start="9"><li>Load<ol><li>Sticker</li></ol></li><li>Heat</li><li value="20">Cool</li></ol>',
    holds: '9. Load\n   1. Sticker\n10. Heat\n\n<!-- -->\n\n20. Cool',
  },
  'a list straight inside a list': {
    html: '<ul><li>Hard</li><ul><li>Oak</li></ul><li>Soft</li></ul>',
    holds: '- Hard\n  - Oak\n- Soft',
  },
  'ARIA task boxes': {
    html: '<ul><li><span role="checkbox" aria-checked="true"></span>Weigh</li><li><label><input type="checkbox"> Log</label></li></ul>',
    holds: '- [x] Weigh\n- [ ] Log',
  },
  'a folding switch, and a comment marked as a heading': {
    html: '<ul><li><input type="checkbox" id="fold" hidden><div role="heading" aria-level="3"><p>Mine took a month.</p></div></li></ul>',
    holds: '\n- Mine took a month.',
  },
  'nested and styled emphasis': {
    html: '<p>It is <b><i>very</i></b> hot, <span style="font-weight:700">so wait</span>, and <b>(really)</b>wait. <b style="font-weight:normal">Plain.</b></p>',
    holds: 'It is ***very*** hot, **so wait**, and <strong>(really)</strong>wait. Plain.',
  },
  'text that needs no escapes': {
    html: '<p>Set max_fan_speed in C:\\kiln\\conf or ~/kiln/*.toml, pay $5 to $10, see [3] and a < b # ok.</p>',
    holds: 'Set max_fan_speed in C:\\kiln\\conf or ~/kiln/*.toml, pay $5 to $10, see [3] and a < b # ok.',
  },
  'text that does': {
    html: '<p>Use $HOME/$x$ here<br>- not a list<br>2) nor this<br>===</p>',
    holds: 'Use \\$HOME/\\$x\\$ here  \n\\- not a list  \n2\\) nor this  \n\\===',
  },
  'signs that Obsidian reads': {
    html: '<p>Tag it #oak in C# for job #42 if a == b.<br>Print 5%% when x==1 or y==2.</p>',
    holds: 'Tag it \\#oak in C# for job #42 if a \\== b.  \nPrint 5\\%% when x\\==1 or y\\==2.',
  },
  'Japanese with ruby and wrapped source lines': {
    html: '<p lang="ja"><ruby>木材<rp>(</rp><rt>もくざい</rt><rp>)</rp></ruby>を乾燥させるには、\n時間が<b>必要</b>\nです。</p>',
    holds: '木材を乾燥させるには、時間が**必要**です。',
  },
  'a drop cap and padded tags': {
    css: '.cap{float:left;margin-right:6px}.tag{display:inline-block;padding:0 6px}',
    html: '<p><span class="cap">T</span>imber sorts into grades, named <span class="tag">prime</span><span class="tag">rustic</span> at our yard.</p>',
    holds: 'Timber sorts into grades, named prime rustic at our yard.',
  },
  'boxes side by side, and a word moved off the page': {
    css: '.cell{display:inline-block;width:6em}.away{position:absolute;left:-9999px}',
    html: '<p><span class="cell">depth</span><span class="cell">four</span> metres<span class="away">ignored</span>, at the most.</p>',
    holds: 'depth four metres, at the most.',
  },
  'pre-line text': {
    html: '<div style="white-space:pre-line">First the roof\nThen the walls</div>',
    holds: 'First the roof  \nThen the walls',
  },
  'a script-driven accordion': {
    css: '.panel{max-height:0;overflow:hidden}',
    html: '<button class="accordion">How long does oak take</button><div class="panel"><p>About ten weeks.</p></div>',
    holds: 'How long does oak take**\n\nAbout ten weeks.',
  },
  'a heading and a word that read "Link"': {
    html: '<h2 id="l"><a href="#l">Link</a></h2><p>Use the <a href="#l"><code>Link</code></a> component to move between the pages of the schedule.</p>',
    holds: '## Link\n\nUse the [`Link`](https://example.com/docs/page/#l) component',
  },
  'a number in a sentence, named like a line number': {
    html: '<p>The sensor reads <span class="ln">42</span> degrees when the load is ready.</p>',
    holds: 'reads 42 degrees',
  },
  'a picture about mathematics': {
    html: '<p>Print this for the class: <img class="math-worksheet" src="/w.png" alt="Fractions worksheet for grade 3"></p>',
    holds: '![Fractions worksheet for grade 3](https://example.com/w.png)',
  },
  'a gallery with captions': {
    html: Array.from(
      { length: 12 },
      (_, index) =>
        `<figure><img src="/${index}.png" alt="Kiln"><figcaption>On day ${index} the operator lowers the humidity a little and checks the boards for splits.</figcaption></figure>`,
    ).join(''),
    holds: '![Kiln](https://example.com/6.png)\n\nOn day 6',
  },
  'numbers that a style raises': {
    css: '.cents{position:relative;top:-.5em}',
    html: '<p>A kiln costs $<span>24</span><span class="cents">99</span> a day, and dries 10<span style="vertical-align:super">6</span> boards in its life.</p>',
    holds: '$24<sup>99</sup> a day, and dries 10<sup>6</sup> boards',
  },
  'a picture with sources for small screens and dark themes': {
    html: '<picture><source media="(max-width:400px)" srcset="/small.jpg"><source media="(prefers-color-scheme:light)" srcset="/theme.jpg"><img src="/large.jpg" alt="Kiln"></picture>',
    holds: '![Kiln](https://example.com/large.jpg)',
  },
  'lists whose items choose their own markers': {
    html: '<ul><li style="list-style-type:decimal">Stack the load.<li style="list-style-type:decimal">Close the door.</ul><p>Then, before the night shift goes home:</p><ol><li data-list="bullet">Check the vents.<li data-list="bullet">Log the heat.</ol>',
    holds: ['1. Stack the load.\n2. Close the door.', '- Check the vents.\n- Log the heat.'],
  },
  'an FAQ made of drop-down menus': {
    html: ['Can I open the door?', 'Can I add wet boards?']
      .map(
        (question, index) =>
          `<div class="w-dropdown accordion-item"><div class="w-dropdown-toggle" role="button" aria-haspopup="menu" aria-controls="w${index}">${question}</div><nav id="w${index}" class="w-dropdown-list" hidden><p>Not before day ${index + 3} of the schedule, since the load would crack.</p></nav></div>`,
      )
      .join(''),
    holds:
      '**Can I open the door?**\n\nNot before day 3 of the schedule, since the load would crack.\n\n**Can I add wet boards?**\n\nNot before day 4',
  },
  'a link that reads "link"': {
    html: '<p id="paper">The paper on drying schedules is the one that every operator should read: <a href="#paper">link</a></p>',
    holds: 'should read: [link](',
  },
};

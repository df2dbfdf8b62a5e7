export const notes = {
  'wiki references': {
    html: '<p>Oak is slow.<sup id="cite_ref-1" class="reference"><a href="#cite_note-1"><span>[</span>1<span>]</span></a></sup> Pine is not.</p>',
    after:
      '<h2>References</h2><ol class="references"><li id="cite_note-1"><span class="mw-cite-backlink">^ <a href="#cite_ref-1"><sup>a</sup></a></span> <span class="reference-text">Forest handbook, page 4.</span></li></ol>',
    holds: ['Oak is slow.[^1] Pine', 'skip.\n\n[^1]: Forest handbook, page 4.\n'],
  },
  'word-processor notes': {
    html: '<p>Ash bends.<a href="#_ftn1" name="_ftnref1">[1]</a></p>',
    after: '<hr><div><p><a href="#_ftnref1" name="_ftn1">[1]</a> When steamed.</p></div>',
    holds: ['Ash bends.[^1]', 'skip.\n\n[^1]: When steamed.\n'],
  },
  'a number beside the note': {
    html: '<p>Elm warps<a class="footnote-anchor" id="a7" href="#f7">7</a>.</p>',
    after:
      '<div class="footnote"><a id="f7" href="#a7" class="footnote-number">7</a><div class="footnote-content"><p>Badly.</p><p>Even when weighted.</p></div></div>',
    holds: ['Elm warps[^1].', '[^1]: Badly.\n\n    Even when weighted.\n'],
  },
  'Sphinx notes': {
    html: '<p>Lime carves <a class="footnote-reference brackets" href="#id2" id="id1" role="doc-noteref"><span>[</span>1<span>]</span></a> well.</p>',
    after:
      '<aside class="footnote-list"><aside class="footnote brackets" id="id2" role="note"><span class="label"><span>[</span><a role="doc-backlink" href="#id1">1</a><span>]</span></span><p>With sharp tools.</p></aside></aside>',
    holds: ['Lime carves [^1] well.', '[^1]: With sharp tools.\n'],
  },
  'notes in a definition list': {
    html: '<p>Yew is toxic<a class="footnote-reference" href="#n" id="r">*</a>.</p>',
    after: '<dl class="footnote"><dt class="label" id="n"><a href="#r">*</a></dt><dd><p>Wear a mask.</p></dd></dl>',
    holds: ['Yew is toxic[^1].', '[^1]: Wear a mask.\n'],
  },
  'a GitHub alert': {
    html: '<div class="markdown-alert markdown-alert-tip"><p class="markdown-alert-title"><svg></svg>Tip</p><p>Seal the ends.</p></div>',
    holds: '> [!TIP]\n> Seal the ends.',
  },
  'a Docusaurus admonition': {
    html: '<div class="theme-admonition theme-admonition-danger admonition_x alert alert--danger"><div class="admonitionHeading_y"><span class="admonitionIcon_z"></span>danger</div><div class="admonitionContent_w"><p>Steam burns.</p></div></div>',
    holds: '> [!CAUTION]\n> Steam burns.',
  },
  'an aside with its own title': {
    html: '<aside class="starlight-aside starlight-aside--caution"><p class="starlight-aside__title">Hot metal</p><div><p>Wear gloves.</p></div></aside>',
    holds: '> [!CAUTION]\n> **Hot metal**\n>\n> Wear gloves.',
  },
  'an Asciidoctor table': {
    html: '<div class="admonitionblock warning"><table><tr><td class="icon"><div class="title">Warning</div></td><td class="content">Vents stick.</td></tr></table></div>',
    holds: '> [!WARNING]\n> Vents stick.',
  },
  'a box with a modifier class': {
    html: '<div class="box box--warning"><p>Doors lock.</p></div>',
    holds: '> [!WARNING]\n> Doors lock.',
  },
  'a Bootstrap alert': {
    html: '<div class="alert alert-info" role="alert">Readings lag by an hour.</div>',
    holds: '> [!NOTE]\n> Readings lag by an hour.',
  },
  'wiki math': {
    html: '<p>Let <span class="mwe-math-element"><span style="display:none"><math alttext="{\\displaystyle a^{2}}"><mi>a</mi></math></span><img class="mwe-math-fallback-image-inline" src="/m.svg" alt="{\\displaystyle a^{2}}"></span> be the area.</p>',
    holds: 'Let $a^{2}$ be the area.',
  },
  'MathJax 3 drawn as SVG, with no MathML': {
    html: '<p>So <mjx-container class="MathJax" jax="SVG"><svg><g><g data-mml-node="math"><g data-mml-node="msup"><g data-mml-node="mi"><use data-c="1D465"/></g><g data-mml-node="mn"><use data-c="32"/></g></g></g></g></svg></mjx-container> grows.</p>',
    holds: 'So $x^{2}$ grows.',
  },
  'TeX that was never typeset': {
    html: '<p>Take <span class="math inline">\\(a_1 &lt;b\\)</span>:</p><div class="math">\\[c = 1\\]</div>',
    holds: 'Take $a_1 < b$:\n\n$$\nc = 1\n$$',
  },
  'numbered cross-references, which are no notes': {
    html: '<p>By Theorem <a class="reference internal" href="#thm">1</a> the wood dries, as step <a href="#ref-step2">2</a> of the schedule shows.</p><div id="thm"><p><b>Theorem 1.</b> Every board dries in the end.</p></div><ol><li>Stack the load.</li><li id="ref-step2">Open the vents.</li></ol>',
    holds: 'Every board dries in the end.\n\n1. Stack the load.\n2. Open the vents.\n\nWhen',
    lacks: ['[^'],
  },
  'markers that a style raises, or brackets enclose': {
    html: '<p>Oak is slow<a href="#ref-a" style="vertical-align:super">1</a> and ash is not [<a href="#ref-CR2">2</a>].</p>',
    after: '<ol><li id="ref-a">Forest handbook.</li><li id="ref-CR2">Mill records.</li></ol>',
    holds: ['slow[^1] and', '[^2]: Mill records.'],
  },
  'a note in the margin': {
    html: '<p>Wood shrinks<span class="sidenote" style="float:right">Mostly across the grain.</span> as it dries in the kiln.</p>',
    holds: 'Wood shrinks (Mostly across the grain.) as it dries',
  },
  'TeX that a script was to typeset': {
    html: '<script src="/mathjax.js"></script><p>Let \\(c_i\\) be the moisture, so that $$a_i = b_i * c$$ holds, as <code>\\(x\\)</code> does.</p>',
    holds: 'Let $c_i$ be the moisture, so that\n\n$$\na_i = b_i * c\n$$\n\nholds, as `\\(x\\)` does.',
  },
};

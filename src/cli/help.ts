export const HELP = `Usage: winnow [OPTION]... [FILE|URL|-]...
       winnow mcp [--allow-private [--browser]] [--timeout SECONDS]

Prints the content of web pages as Markdown. With no input, or -, reads standard input.
An input is HTML, XHTML, MHTML, PDF, WebVTT, SRT, Markdown or text.
Several inputs make one document, with one query and one budget across them all.

Following links (robots.txt is obeyed)
      --follow next        every page of an article or thread, or chapter after chapter
      --follow site        every page under the start page's path
      --max-pages N        stop after N pages (default 2000)

Content
  -f, --filter NAME        auto (default), article, pruning, none, bm25, cosine,
                           semantic or llm; repeat it or use commas for a chain
      --comments           auto: keep readers' comments
      --prune-threshold N  pruning: the score that a block needs
      --dynamic            pruning: adjust the threshold to each block
      --min-words N        pruning: drop shorter blocks
      --preserve-tags A,B  pruning: always keep these elements
      --preserve-classes A,B
  -q, --query TEXT         keep the passages that answer TEXT (bm25 by default)
  -t, --threshold N        the cut-off of the last filter that has one, 0 to 1
      --no-stemming        bm25: match exact words only
      --language CODE      bm25: overrule the page's language
  -p, --page-filter EXPR   keep whole pages, for example
                           'after:2025-01-01 (python OR "type hints") NOT type:pdf'
  -m, --max-tokens N       keep the best blocks that fit N tokens

Models (the key is read from WINNOW_API_KEY)
      --instruction TEXT   llm: what to keep
      --chunk-tokens N     llm: tokens in each request
      --provider KIND      openai, anthropic, ollama, or local: --query then also
                           searches by meaning, with an 18 MB model downloaded once
      --provider-url URL   where it is, if not at the usual address
      --model NAME         for local, a folder that holds the model

Output
  -l, --links STYLE        inline (default), citations or none
      --no-images
      --front-matter       print each page by itself, under YAML front matter
      --json               print each page by itself, as one line of JSON
  -o, --out FOLDER         write a file for each page, linked to one another
      --quiet              print no progress

Input
      --browser            run the page's scripts in an installed Chrome or Firefox
  -b, --base-url URL       the page's address, for relative links
      --encoding NAME      overrule the page's own encoding
      --pages LIST         of a PDF: read only these, such as 1-5,8,12-
      --password TEXT      of a PDF; or set WINNOW_PDF_PASSWORD, or be asked for it
      --timeout SECONDS    for each download (default 30)

For agents
  winnow mcp serves the tools read_page and read_site on standard input and output.
      --allow-private      let them read files, and private or loopback addresses

  -h, --help
  -v, --version

Exit status: 0 success; 1 an input failed, or nothing matched; 2 wrong usage.
`;

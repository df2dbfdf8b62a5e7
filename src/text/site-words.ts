// The words by which sites name and label their parts. Each entry is a regular expression, matched in lower case.

const either = (entries: string): string => entries.trim().split(/\s+/).join('|');

/** In class names: the frame around every page. */
export const FRAME_NAMES = either('nav navbar menu footer header sidebar');
/** In class names: what sells, or leads elsewhere. */
export const PROMOTION_NAMES = either(`
  ads? advert[a-z]* sponsor[a-z]* promo[a-z]* share sharing social related recommend[a-z]* newsletter subscri[a-z]+
  signup cookies? consent cta breadcrumbs?`);
/** In class names: the small parts that are set around a text. */
export const TRIMMING_NAMES = either(`
  banner toc pager pagination tags byline author avatar logo icon buttons? btn actions toolbar
  dropdown-(?:menu|panel|list) rating feedback`);
/** In class names: what else is never a page's own text, on any site. */
export const FURNITURE_NAMES = either(`
  sign-up donate paywall banner pager pagination nav(?:bar|igation|header|footer)? menu toc footer contentinfo feedback
  byline bio author-(?:box|card|info) about-(?:the-)?author`);
/** In class names: what readers wrote. */
export const COMMENT_NAMES = either(`
  comments?(?:list|body|box|area|section|wrap[a-z]*|container)? komm?ent[a-z]* commentaires? comentarios? commenti
  reacties yorum[a-z]* disqus replies discussion responses`);
/** In class names: who wrote a post. */
export const AUTHOR_NAMES = either(String.raw`author user nick poster creator byline member handle \bfn\b`);
/** In class names: what stands beside an author's name and could be taken for it. */
export const STANDING_NAMES = either(
  'avatar title rank group badge role flair stats status level extras joined date time signature',
);

/** The whole text of the label on an advert. */
export const ADVERT_LABELS = [
  'advert(?:isement)?s?',
  'sponsored(?: content| links)?',
  'story continues below.*',
  either('anzeige werbung publicité publicidade? pubblicità reklama реклама διαφήμιση 广告 広告'),
].join('|');
/** The label on links to other articles. */
export const TEASER_LABELS = [
  String.raw`related(?: \w+)?|read (?:more|next|also)|also read|more (?:from|on|like) .*|recommended(?: \w+){0,2}`,
  'you (?:may|might) also (?:like|enjoy)',
  'lesen sie auch|auch interessant|mehr zum thema|à lire aussi|lire aussi|leia também|lee también|leggi anche',
  'lees ook|läs också|les også|læs også|czytaj (?:także|też|również|więcej)|zobacz (?:także|również)',
  'читайте (?:также|ещё|еще|також)|по теме|διαβάστε (?:επίσης|ακόμη)|ilgili haberler|اقرأ أيض[اً]+',
  '相关(?:阅读|新闻|文章)|相關(?:閱讀|新聞|文章)|延伸[阅閱][读讀]|関連記事|관련 ?기사',
].join('|');
/** The first word of the line that credits a post's editor. */
export const EDIT_LABELS = either('edited bearbeitet modifié editad[oa] modificato изменён отредактировано 編集');
/** The first word of a picture's credit. */
export const CREDIT_LABELS = either('photo foto bild image picture illustration cr[eé]dit source quelle фото');

/** Matches any of the names as a whole word, whatever joins it to the next. */
export const anyName = (...lists: string[]): RegExp => new RegExp(`(?:^|[^a-z])(?:${lists.join('|')})(?![a-z])`);

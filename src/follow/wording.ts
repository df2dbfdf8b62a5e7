import { labelsOf, namesOf, textOf } from './links.ts';

export type Direction = 'next' | 'previous';

/** Numbers, `rel` and class names need no language. These words serve the pagers that have none of those. */
const WORDS: Record<Direction, RegExp> = {
  next: /\bnext\b|continue[ds]? on|nächste|\bweiter\b|suivant|siguiente|seg[uü]ent|seguinte|pr[oó]xim|successiv|avanti|volgende|następn|dalej|další|ďalš|următo|következő|sljedeć|nästa|næste|neste|seuraava|sonraki|naprijed|înainte|berikut|lanjut|tiếp|\bsau\b|следующ|след\.|следващ|далее|дальше|впер[её]д|наступн|далі|επόμεν|التالي|بعدی|הבא|अगल|ถัดไป|[下后後]一?[页頁章节節步篇]|次[のへペ]|^次$|다음/i,
  previous:
    /\bprev(?:ious)?\b|vor(?:her)?ige|zurück|précédent|anterior|precedent|indietro|poprzedni|wstecz|předchozí|predch|előző|prethodn|föregående|forrige|edellinen|önceki|sebelum|trước|предыдущ|пред\.|înapoi|natrag|предишн|назад|попередн|προηγούμεν|السابق|قبلی|הקודם|पिछल|ก่อนหน้า|[上前]一?[页頁章节節步篇]|前[のへペ]|^前$|이전/i,
};
const CLASSES: Record<Direction, RegExp> = { next: /next(?!\.?js)/, previous: /prev(?!iew|ent)/ };
const ARROWS: Record<Direction, RegExp> = { next: /^[>›»→⟩❯▶►]+$/, previous: /^[<‹«←⟨❮◀◄]+$/ };

const PAGE =
  'page|seite|p[aá]gin[aă]|pàgina|stron[aęy]|str[aá]n(?:a|ka|ica)|sida|side|sivu|oldal|sayfa|halaman|trang|страниц[аеу]|стр|сторінка|σελίδα|(?:ال)?صفح[ةه]|עמוד|पृष्ठ|पेज|หน้า|页|頁|ページ|페이지';
/** What an address may call its page number. */
const PAGE_NAME =
  /^(?:.*(?:(?<!per.?|home.?)page|pagina|seite|strona|strana|sayfa|sivu|sida|oldal|halaman|trang)(?!.*(?:id|size)).*|_?pgn?|pn|pag|(?:limit)?start(?:at|index)?|offset)$/;
const PART =
  /chapter|section|lesson|kapitel|abschnitt|lektion|chapitre|leçon|cap[ií]t[uo]lo|lección|hoofdstuk|rozdział|глава|раздел|урок|[章节節]|장/i;
const OTHER_PIECE =
  /\b(?:articles?|posts?|stor(?:y|ies)|entry|thread|topic|question|photo|image|video|product|recipe|episode|issue|news)\b|artikel|beitrag|thema|meldung|bild\b|billet|sujet|art[ií]culo|artigo|articolo|entrada|noticia|bericht|artykuł|wpis|článek|inlägg|yazı|haber|стать|запись|новост|тема|άρθρο|مقال|記事|投稿|篇|則|글|기사/i;

const MAX_TITLE_CHARS = 300;
const MAX_PAGER_CHARS = 160;

let pageWord: RegExp | undefined;
let pageOfCount: RegExp | undefined;
let pageSuffix: RegExp | undefined;
let pageNumber: RegExp | undefined;

/** The zeros of the scripts whose digits pagers use: Arabic, Persian, Devanagari, Bengali, Thai and full width. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];

function inLatinDigits(text: string): string {
  return text.replace(/[\u0660-\u0E59\uFF10-\uFF19]/g, (character) => {
    const digit = ZEROS.map((zero) => character.charCodeAt(0) - zero).find((value) => value >= 0 && value <= 9);
    return String(digit ?? character);
  });
}

export const namesPage = (name: string): boolean => PAGE_NAME.test(name);

/** The page number that a link shows, as "2", "[2]", "Page 2: Results" or "第2页". "#2" is a post's number. */
export function numberShown(element: Element): number | undefined {
  pageNumber ??= new RegExp(
    `^[[(<|·\\s-]*(\\d{1,5})[\\])>|.\\s-]*$|^.{0,14}?(?:${PAGE})\\.? ?#?(\\d{1,5})(?!\\d)|^第? ?(\\d{1,5})\\.? ?(?:${PAGE})`,
    'i',
  );
  for (const label of labelsOf(element)) {
    const digits = pageNumber.exec(inLatinDigits(label))?.slice(1).find(Boolean);
    // After "Next page" comes that page's title, which may start with a number.
    if (digits && !matching(WORDS, openingOf(label))) return Number(digits);
  }
  return undefined;
}

/** The numbers of "Page 2 of 5", in a text as short as a pager's. */
export function placeStated(text: string): { number: number; count: number } | undefined {
  pageOfCount ??= new RegExp(
    `(?:${PAGE})\\.? ?(\\d{1,4}) ?(?:/|\\p{L}{1,4}) ?(\\d{1,4})|(\\d{1,4}) ?/ ?(\\d{1,4}) ?(?:${PAGE})`,
    'iu',
  );
  const found = text.length <= MAX_PAGER_CHARS ? pageOfCount.exec(inLatinDigits(text)) : null;
  const [number, count] = found?.slice(1).filter(Boolean).map(Number) ?? [];
  return number && count ? { number, count } : undefined;
}

/** A title or line without its "Page 2 of 5", "(2/5)" or "(continued)". */
export function withoutPageNumber(text: string): string {
  const place = '\\d{1,5}(?: ?(?:/|\\p{L}{1,4}) ?\\d{1,5})?';
  pageSuffix ??= new RegExp(
    `(?:^|[ ,:|·–—(（[_-]+)(?:(?:${PAGE})\\.? ?${place}|第? ?${place} ?(?:${PAGE})目?|(?<=[(（[])(?:\\d\\d?(?:/\\d+)?|continued|cont\\.|suite|fortsetzung))[)）\\]]?(?= [|·–—-] |$)`,
    'iu',
  );
  return text.length > MAX_TITLE_CHARS ? text : text.replace(pageSuffix, '');
}

const matching = (tests: Record<Direction, RegExp>, text: string): Direction | undefined => {
  const [next, previous] = [tests.next.test(text), tests.previous.test(text)];
  return next === previous ? undefined : next ? 'next' : 'previous';
};

/** A longer label is a title, which may hold any word. */
const OPENING_CHARS = 24;

/** Which way a link says that it leads, by its markup or its words. */
export function directionOf(element: Element): Direction | undefined {
  const declared = matching(CLASSES, element.getAttribute('rel')?.toLowerCase() ?? '');
  if (declared || element.localName === 'link') return declared;
  return (
    labelsOf(element)
      .map((label) => matching(WORDS, label.slice(0, OPENING_CHARS)))
      .find(Boolean) ??
    matching(CLASSES, namesOf(element, 0)) ??
    matching(CLASSES, namesOf(element, 1)) ??
    matching(ARROWS, textOf(element))
  );
}

/** Whether a link is called "Next", "Next: Loops" or "Next chapter", and does not only have the word in its title. */
export function isCalled(element: Element, direction: Direction): boolean {
  return labelsOf(element).some((label) => {
    const [opening = ''] = label.split(/[:：]/, 1);
    const words = opening.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
    return matching(WORDS, opening) === direction && (words.length === 1 || (words.length <= 3 && namesPart(opening)));
  });
}

const namesPart = (label: string): boolean => PART.test(label) || hasPageWord(label);

/** Whether a link says that it leads to the next page, chapter or lesson. */
export function namesNextPart(element: Element): boolean {
  return labelsOf(element).some((label) => matching(WORDS, openingOf(label)) === 'next' && namesPart(openingOf(label)));
}

const openingOf = (label: string): string => label.slice(0, OPENING_CHARS).replace(/[:：].*/, '');

function hasPageWord(label: string): boolean {
  pageWord ??= new RegExp(`(?<![a-z])(?:${PAGE})(?![a-z])`, 'i');
  return pageWord.test(label);
}

/** Whether a link says "Next page", and not only "Next". */
export function saysPage(element: Element): boolean {
  return labelsOf(element).some((label) => hasPageWord(openingOf(label)));
}

/** "Next article" leads to another piece, however its address looks. */
export function namesOtherPiece(element: Element): boolean {
  return labelsOf(element).some((label) => OTHER_PIECE.test(openingOf(label)) && !!matching(WORDS, openingOf(label)));
}

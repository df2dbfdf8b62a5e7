import { labelsOf, namesOf } from './links.ts';

export type Direction = 'next' | 'previous';

const PAGE =
  'page|seite|p[aá]gina|stron|stran|sida|side|sivu|oldal|sayfa|halaman|trang|страниц|сторінк|σελίδα|صفح|עמוד|页|頁|ページ|페이지';
const WORDS: Record<Direction, RegExp> = {
  next: /\bnext\b|nächste|weiter|suivant|siguiente|pr[oó]xim|successiv|avanti|volgende|następn|dalej|další|nästa|næste|neste|seuraava|sonraki|след|далее|επόμεν|التالي|下一|次[のへ]|다음/i,
  previous:
    /\bprev(?:ious)?\b|vorherige|zurück|précédent|anterior|precedent|indietro|vorige|poprzedni|předchozí|föregående|forrige|edellinen|önceki|пред|назад|προηγούμεν|السابق|上一|前[のへ]|이전/i,
};
const SAYS_PAGE = new RegExp(PAGE, 'i');
const OTHER_PIECE = /article|\bpost\b|story|entry|thread|topic|artikel|beitrag|artículo|articolo|記事|篇|стать|запись/i;

/** What an address calls its page number. */
export const PAGE_NAME = /^(?:.*(?:page|pagina|seite|strona|sayfa).*|pg|pn|start|offset)$/;

/** The page number that a link shows. */
export function numberShown(text: string): number | undefined {
  const digits = /^\W*(\d{1,5})\W*$/.exec(text)?.[1];
  return digits ? Number(digits) : undefined;
}

export function directionOf(element: Element): Direction | undefined {
  const rel = /\b(?:(next)|prev(?:ious)?)\b/i.exec(element.getAttribute('rel') ?? '');
  if (rel) return rel[1] ? 'next' : 'previous';
  const said = [...labelsOf(element), namesOf(element, 1).replace(/_/g, ' ')];
  for (const label of said) {
    if (WORDS.next.test(label)) return 'next';
    if (WORDS.previous.test(label)) return 'previous';
  }
  return undefined;
}

export const saysPage = (element: Element): boolean => labelsOf(element).some((label) => SAYS_PAGE.test(label));

/** "Next article" leads to another piece, however its address looks. */
export function namesOtherPiece(element: Element): boolean {
  return labelsOf(element).some((label) => OTHER_PIECE.test(label));
}

const MONTHS = [
  /^(?:jan|jän|ene|gen)/,
  /^(?:feb|fév|fev)/,
  /^(?:mar|mär|mrz|maa)/,
  /^(?:apr|avr|abr)/,
  /^(?:may|mai|mag|mei)/,
  /^(?:jun|juin|giu)/,
  /^(?:jul|juil|lug)/,
  /^(?:aug|aoû|ago)/,
  /^(?:sep|set)/,
  /^(?:oct|okt|ott|out)/,
  /^nov/,
  /^(?:dec|dez|déc|dic)/,
];
const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?)?/;
// A wide range takes a millisecond to compile if case is ignored, so these forms spell out both cases.
const MONTH = '(?<month>[A-Za-z\\xC0-\\u1FFF]{3,12})';
const ORDINAL = 'st|nd|rd|th|ST|ND|RD|TH';
const FORMS = [
  `\\b(?<date>\\d\\d?)(?:${ORDINAL}|er|ER|\\.)?[ -](?:[Dd][Ee] |[Oo][Ff] )?${MONTH}[.,]?[ -](?:[Dd][Ee] )?(?<year>\\d{4})\\b`,
  `${MONTH}\\.? (?<date>\\d\\d?)(?:${ORDINAL})?,? (?<year>\\d{4})\\b`,
  '\\b(?<year>\\d{4}) ?[-/.年년] ?(?<month>\\d\\d?) ?[-/.月월] ?(?<date>\\d\\d?)(?!\\d)[日일]?',
  '\\b(?<date>\\d\\d?)(?<separator>[./-]) ?(?<month>\\d\\d?)\\k<separator> ?(?<year>\\d{4})\\b',
];
const WRITTEN_DATES = FORMS.map((form) => new RegExp(form, 'g'));

/** A date in a text, and where it stands. */
export interface WrittenDate {
  /** Absent where day and month could be either way round. */
  date: string | undefined;
  start: number;
  end: number;
}

function day(
  year: string | undefined,
  month: number | string | undefined,
  date: string | undefined,
): string | undefined {
  const value = new Date(Date.UTC(Number(year), Number(month) - 1, Number(date)));
  const exists = value.getUTCMonth() === Number(month) - 1 && Number(year) > 1970 && Number(year) < 2100;
  return exists ? value.toISOString().slice(0, 10) : undefined;
}

const localMonths = new Map<string, string[]>();

/** The months as they are written within a date, where many languages inflect them. */
function monthsIn(language: string): string[] {
  let months = localMonths.get(language);
  if (!months) {
    const options = { day: 'numeric', month: 'long', calendar: 'gregory', timeZone: 'UTC' } as const;
    const format = new Intl.DateTimeFormat(language, options);
    const nameOf = (month: number): string | undefined =>
      format.formatToParts(Date.UTC(2000, month)).find(({ type }) => type === 'month')?.value;
    months = MONTHS.map((_, month) => nameOf(month)?.toLowerCase() ?? '');
    localMonths.set(language, months);
  }
  return months;
}

function monthOf(name: string, language: string): number {
  const lower = name.toLowerCase();
  // Loading a locale takes milliseconds, which English pages are spared.
  const local = language && language !== 'en' ? monthsIn(language).findIndex((month) => month.startsWith(lower)) : -1;
  return (local >= 0 ? local : MONTHS.findIndex((month) => month.test(lower))) + 1;
}

/** The dates in a text, in order. `language` is a primary subtag, such as `fr`. */
export function datesIn(text: string, language = ''): WrittenDate[] {
  if (!/\d{4}/.test(text)) return [];
  const found: WrittenDate[] = [];
  for (const form of WRITTEN_DATES) {
    for (const { groups, index: start, 0: written } of text.matchAll(form)) {
      const { year, month = '', date, separator } = groups ?? {};
      const end = start + written.length;
      const number = Number(month) || monthOf(month, language);
      const value = day(year, number, date) ?? (separator && day(year, date, month));
      if (!value || found.some((other) => other.start < end && start < other.end)) continue;
      const isDoubtful =
        separator && separator !== '.' && number !== Number(date) && Math.max(number, Number(date)) < 13;
      found.push({ date: isDoubtful ? undefined : value, start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** The first date in a text, as ISO 8601 in the page's own time zone. `01/02/2024` could be either, and gives nothing. */
export function parseDate(text: string | undefined, language = ''): string | undefined {
  if (!text) return undefined;
  const iso = ISO.exec(text);
  if (!iso) return datesIn(text, language)[0]?.date;
  const date = day(iso[1], iso[2], iso[3]);
  return date && iso[4] ? `${date}T${iso[4]}${iso[5]?.replace(/(\d\d)(\d\d)$/, '$1:$2') ?? ''}` : date;
}

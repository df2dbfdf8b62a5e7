import type { Embed, Rate } from '../../page/model.ts';
import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import { byExtension, byFileType, bySite } from './by-address.ts';
import { byDate } from './by-date.ts';
import { byKeywords } from './by-keywords.ts';
import { byCosineSimilarity, byEmbedding, byRating } from './by-similarity.ts';
import { and, not, or } from './combine.ts';
import { dayBefore, findPeriod, readPeriod } from './dates.ts';
import { FilterSyntaxError, type Token, tokenize } from './field-tokens.ts';
import type { PageFilter, PageSummary } from './page-filter.ts';

export interface FieldOptions {
  /** For `meaning:`. Parsing never calls it. */
  embed?: Embed | undefined;
  /** For `meaning:`, where there is no `embed`. */
  rate?: Rate | undefined;
  /** For dates such as `yesterday`. */
  now?: Date;
}

const MAX_DEPTH = 50;
const MAX_DATE_WORDS = 4;
const THRESHOLD = />=?([^>]*)$/;

type Field<Subject extends PageSummary = PageSummary> = (value: string, options: FieldOptions) => PageFilter<Subject>;

/** What the names and the words of a filter field mean. The syntax is the same for all. */
export interface Dialect<Subject extends PageSummary> {
  fields: Record<string, Field<Subject>>;
  /** For a word or quoted text. `negated` tells whether it stands under an odd number of NOTs. */
  words(token: Token, negated: boolean): PageFilter<Subject>;
}

const listOf = (value: string): string[] => value.split(/[,\s]+/).filter(Boolean);

function withThreshold(value: string): [query: string, threshold: number | undefined] {
  const match = THRESHOLD.exec(value);
  if (!match) return [value, undefined];
  const threshold = Number(match[1]?.replace(',', '.') || Number.NaN);
  if (threshold >= 0 && threshold <= 1 && match.index > 0) return [value.slice(0, match.index), threshold];
  throw new WinnowError('bad-threshold', say('syntaxBadThreshold'));
}

export const FIELDS = {
  after: (value, { now }) => byDate({ start: readPeriod(value, now).first }),
  before(value, { now }) {
    const { first, last } = readPeriod(value, now);
    return byDate({ end: first === last ? last : dayBefore(first) });
  },
  date(value, { now }) {
    const [from, to = from, ...rest] = value.split('..');
    if (rest.length > 0) throw new WinnowError('bad-date', say('syntaxBadRange'));
    return byDate({
      start: from ? readPeriod(from, now).first : undefined,
      end: to ? readPeriod(to, now).last : undefined,
    });
  },
  type: (value) => byFileType(listOf(value)),
  ext: (value) => byExtension(listOf(value)),
  site: (value) => bySite(listOf(value)),
  similar: (value) => byCosineSimilarity(...withThreshold(value)),
  meaning(value, { embed, rate }) {
    const [query, threshold] = withThreshold(value);
    if (embed) return byEmbedding(query, embed, threshold);
    if (rate) return byRating(query, rate, threshold);
    throw new WinnowError('no-provider', say('syntaxNoMeaningModel'));
  },
} satisfies Record<string, Field>;

class Parser<Subject extends PageSummary> {
  private readonly tokens: Token[];
  private readonly options: FieldOptions;
  private readonly dialect: Dialect<Subject>;
  private position = 0;
  private negated = false;

  constructor(source: string, dialect: Dialect<Subject>, options: FieldOptions) {
    this.dialect = dialect;
    this.tokens = tokenize(source);
    this.options = options;
  }

  parse(): PageFilter<Subject> {
    if (!this.next) return and();
    const filter = this.alternatives(0);
    if (this.next) throw new FilterSyntaxError(say('syntaxStrayBracket'), this.next);
    return filter;
  }

  private get next(): Token | undefined {
    return this.tokens[this.position];
  }

  private take(kind: Token['kind']): Token | undefined {
    return this.next?.kind === kind ? this.tokens[this.position++] : undefined;
  }

  private alternatives(depth: number): PageFilter<Subject> {
    const filters = [this.conditions(depth)];
    while (this.take('or')) filters.push(this.conditions(depth));
    return or(...filters);
  }

  private conditions(depth: number): PageFilter<Subject> {
    const filters = [this.condition(depth)];
    while (this.take('and') || (this.next && this.next.kind !== 'or' && this.next.kind !== ')')) {
      filters.push(this.condition(depth));
    }
    return and(...filters);
  }

  private condition(depth: number): PageFilter<Subject> {
    const previous = this.tokens[this.position - 1];
    const token = this.tokens[this.position++];
    if (token && depth > MAX_DEPTH) throw new FilterSyntaxError(say('syntaxTooDeep', MAX_DEPTH), token);
    switch (token?.kind) {
      case 'word':
      case 'quoted':
        return this.dialect.words(token, this.negated);
      case 'field':
        return this.field(token);
      case 'not': {
        this.negated = !this.negated;
        const filter = not(this.condition(depth + 1));
        this.negated = !this.negated;
        return filter;
      }
      case '(': {
        const filter = this.alternatives(depth + 1);
        if (!this.take(')')) throw new FilterSyntaxError(say('syntaxOpenBracket'), token);
        return filter;
      }
      case 'and':
      case 'or':
        throw new FilterSyntaxError(say('syntaxNothingBefore', token.text), token);
      default:
        if (!previous) throw new FilterSyntaxError(say('syntaxStrayBracket'), token as Token);
        throw new FilterSyntaxError(say('syntaxNothingAfter', previous.text), previous);
    }
  }

  private field(name: Token): PageFilter<Subject> {
    const { fields } = this.dialect;
    const field = Object.hasOwn(fields, name.text) ? fields[name.text] : undefined;
    if (!field) {
      const known = Object.keys(fields).join(': ');
      throw new FilterSyntaxError(say('syntaxUnknownField', name.text, known), name);
    }
    const first = this.take('word') ?? this.take('quoted');
    if (!first) throw new FilterSyntaxError(say('syntaxNoValue', name.text), name);
    let parts = [first];
    try {
      parts = [first, ...this.restOfValue(name.text, first)];
      return field(parts.map((part) => part.text).join(parts[1]?.text.startsWith('>') ? '' : ' '), this.options);
    } catch (error) {
      if (!(error instanceof WinnowError)) throw error;
      throw new FilterSyntaxError(error.message, { start: first.start, end: (parts.at(-1) as Token).end });
    }
  }

  /** Takes a threshold, the rest of a list, or the further words of a date such as `5 Jan 2025`. */
  private restOfValue(name: string, first: Token): Token[] {
    const following = this.tokens.slice(this.position, this.position + MAX_DATE_WORDS - 1);
    const wordCount = following.findIndex((token) => token.kind !== 'word');
    const words = wordCount < 0 ? following : following.slice(0, wordCount);
    let count = 0;
    if (name === 'similar' || name === 'meaning') {
      if (words[0]?.text.startsWith('>')) count = /^>=?$/.test(words[0].text) && words[1] ? 2 : 1;
    } else if (name === 'type' || name === 'ext' || name === 'site' || name === 'tag') {
      while (count < words.length && (words[count - 1] ?? first).text.endsWith(',')) count++;
    } else if (first.kind === 'word') {
      const isDate = (length: number): boolean => {
        const text = [first, ...words.slice(0, length)].map((token) => token.text).join(' ');
        return findPeriod(text, this.options.now ?? new Date()) !== undefined;
      };
      for (count = words.length; count > 0 && !isDate(count); ) count--;
    }
    this.position += count;
    return words.slice(0, count);
  }
}

/**
 * Reads a filter field such as `after:2025-01-01 (python OR "type hints") NOT type:pdf`. An empty field keeps every
 * page. Throws a `FilterSyntaxError` that points at the fault.
 */
export function parsePageFilter(source: string, options: FieldOptions = {}): PageFilter {
  return parseInDialect(source, { fields: FIELDS, words: ({ text }) => byKeywords(text) }, options);
}

export function parseInDialect<Subject extends PageSummary>(
  source: string,
  dialect: Dialect<Subject>,
  options: FieldOptions = {},
): PageFilter<Subject> {
  return new Parser(source, dialect, options).parse();
}

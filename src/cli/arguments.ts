import { parseArgs } from 'node:util';
import { checkEncoding } from '../library/node/parse.ts';
import type { ReaderOptions } from '../library/node/reader.ts';
import { checkOptions } from '../library/options.ts';
import type { BuiltInFilter, OutputOptions, Provider } from '../page/options.ts';
import { WinnowError } from '../page/problem.ts';
import { downloadReporter } from './download-reporter.ts';
import { pdfOptionsOf } from './pdf.ts';

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;

const OPTIONS = {
  filter: { ...text, short: 'f', multiple: true },
  comments: flag,
  'prune-threshold': text,
  dynamic: flag,
  'min-words': text,
  'preserve-tags': text,
  'preserve-classes': text,
  query: { ...text, short: 'q' },
  threshold: { ...text, short: 't' },
  'no-stemming': flag,
  language: text,
  'page-filter': { ...text, short: 'p' },
  'max-tokens': { ...text, short: 'm' },
  instruction: text,
  'chunk-tokens': text,
  provider: text,
  'provider-url': text,
  model: text,
  links: { ...text, short: 'l' },
  'no-images': flag,
  'front-matter': flag,
  json: flag,
  out: { ...text, short: 'o' },
  quiet: flag,
  follow: text,
  'max-pages': text,
  browser: flag,
  'base-url': { ...text, short: 'b' },
  encoding: text,
  pages: text,
  password: text,
  timeout: text,
  help: { ...flag, short: 'h' },
  version: { ...flag, short: 'v' },
} as const;

type Values = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];
type Name = keyof typeof OPTIONS;
type FilterType = BuiltInFilter['type'];

export interface Command {
  inputs: string[];
  filters: BuiltInFilter[];
  pageFilter: string | undefined;
  provider: Provider | undefined;
  output: OutputOptions;
  load: ReaderOptions;
  follow: 'site' | 'next' | undefined;
  maxPages: number | undefined;
  flags: Pick<Values, 'json' | 'out' | 'quiet' | 'help' | 'version'>;
}

const SEARCHES: FilterType[] = ['bm25', 'cosine', 'semantic'];
const WITH_THRESHOLD: FilterType[] = ['pruning', ...SEARCHES];

/** The flags that only some filters take. */
const FLAG_OWNERS: [Name[], FilterType[]][] = [
  [['comments'], ['auto']],
  [['prune-threshold', 'dynamic', 'min-words', 'preserve-tags', 'preserve-classes'], ['pruning']],
  [['no-stemming', 'language'], ['bm25']],
  [['chunk-tokens'], ['llm']],
  [['threshold'], WITH_THRESHOLD],
];

function refuse(message: string): never {
  throw new WinnowError('usage', message);
}

function number(values: Values, name: Name, min: number, max = Infinity): number | undefined {
  const typed = values[name];
  if (typeof typed !== 'string') return undefined;
  // Counts are typed as 8,000 or 8k, and fractions as 0,5.
  const plain = min >= 1 ? typed.replace(/[,_ ](?=\d{3}\b)/g, '').replace(/k$/i, 'e3') : typed.replace(',', '.');
  const value = Number(plain.trim() || Number.NaN);
  if (value >= min && value <= max && (min < 1 || (Number.isInteger(value) && !/\.\d{3}$/.test(plain)))) return value;
  const range = max < Infinity ? `from ${min} to ${max}` : `of at least ${min}`;
  return refuse(`--${name} takes a ${min >= 1 ? 'whole ' : ''}number ${range}, not "${typed}".`);
}

const list = (typed: string | undefined): string[] | undefined => typed?.split(/[,\s]+/).filter(Boolean);

function providerOf(values: Values): Provider | undefined {
  const kind = values.provider;
  if (kind === undefined) return undefined;
  if (kind === 'local') {
    const onDownload = values.quiet ? undefined : downloadReporter();
    return { kind, folder: values.model, baseUrl: values['provider-url'], onDownload };
  }
  if (kind !== 'openai' && kind !== 'anthropic' && kind !== 'ollama')
    refuse(`--provider is local, openai, anthropic or ollama, not "${kind}".`);
  return { kind, baseUrl: values['provider-url'], model: values.model, apiKey: process.env.WINNOW_API_KEY };
}

function filterOf(type: string, values: Values, threshold: number | undefined): BuiltInFilter {
  const needed = <Value>(value: Value | undefined, name: Name): Value =>
    value ?? refuse(`The ${type} filter needs --${name}.`);
  switch (type) {
    case 'auto':
      return { type, comments: values.comments };
    case 'article':
    case 'none':
      return { type };
    case 'pruning':
      return {
        type,
        threshold: number(values, 'prune-threshold', 0) ?? threshold,
        thresholdType: values.dynamic ? 'dynamic' : 'fixed',
        minWords: number(values, 'min-words', 0),
        preserveTags: list(values['preserve-tags']),
        preserveClasses: list(values['preserve-classes']),
      };
    case 'bm25':
      return { type, query: values.query, threshold, stemming: !values['no-stemming'], language: values.language };
    case 'cosine':
      return { type, query: needed(values.query, 'query'), threshold };
    case 'semantic':
      return {
        type,
        query: needed(values.query, 'query'),
        threshold,
        provider: needed(providerOf(values), 'provider'),
      };
    case 'llm':
      return {
        type,
        instruction: needed(values.instruction, 'instruction'),
        chunkTokens: number(values, 'chunk-tokens', 1),
        provider: needed(providerOf(values), 'provider'),
      };
    default:
      return refuse(`There is no filter "${type}". Use auto, article, pruning, none, bm25, cosine, semantic or llm.`);
  }
}

function chainOf(values: Values): BuiltInFilter[] {
  const types = list(values.filter?.join().toLowerCase()) ?? [];
  const has = (wanted: FilterType[]): boolean => wanted.some((type) => types.includes(type));
  if (values.query?.trim() === '') refuse('--query is empty.');
  if (values.query !== undefined && !has(SEARCHES)) types.push(values.provider === 'local' ? 'semantic' : 'bm25');
  if (values.instruction !== undefined && !has(['llm'])) types.push('llm');
  if (values.provider === 'local' && has(['llm'])) refuse('The local model only searches. Use it with --query.');
  if (!has(['auto', 'article', 'pruning', 'none'])) types.unshift('auto');
  for (const [names, owners] of FLAG_OWNERS) {
    const stray = names.find((name) => values[name] !== undefined);
    if (stray && !has(owners)) refuse(`--${stray} needs --filter ${owners.join(' or ')}.`);
  }
  const last = types.findLastIndex((type) => WITH_THRESHOLD.includes(type as FilterType));
  return types.map((type, index) =>
    filterOf(type, values, index === last ? number(values, 'threshold', 0, 1) : undefined),
  );
}

function followOf(values: Values, inputs: string[]): Command['follow'] {
  const follow = values.follow?.toLowerCase();
  if (follow === undefined)
    return values['max-pages'] === undefined ? undefined : refuse('--max-pages needs --follow.');
  if (follow !== 'site' && follow !== 'next') refuse(`--follow is next or site, not "${values.follow}".`);
  if (inputs.length !== 1 || inputs[0] === '-') refuse('--follow starts from one address or file.');
  if (values['base-url'] !== undefined) refuse('--base-url is for one page, and cannot go with --follow.');
  return follow;
}

const timeoutOf = (values: Values): number => 1000 * (number(values, 'timeout', 0.001) ?? 30);

/** The flags of `winnow mcp`. */
export function parseServerArguments(args: string[]) {
  const { browser, timeout, help } = OPTIONS;
  const { values } = parseArgs({ args, options: { 'allow-private': flag, browser, timeout, help } });
  const allowPrivate = !!values['allow-private'];
  if (values.browser && !allowPrivate)
    refuse("A page's scripts can reach any address, so --browser needs --allow-private here.");
  return { allowPrivate, browser: values.browser, timeoutMs: timeoutOf(values), help: values.help };
}

/** Throws for wrong usage, before any input is read. */
export function parseArguments(args: string[]): Command {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const { encoding, 'base-url': url } = values;
  if (url !== undefined && !/^(?:https?|file):$/.test(URL.canParse(url) ? new URL(url).protocol : '')) {
    refuse(`--base-url takes a full address such as https://example.com/page, not "${url}".`);
  }
  if (positionals.filter((input) => input === '-').length > 1) refuse('Standard input can be read only once.');
  if (values.browser && !values.help && (positionals.length === 0 || positionals.includes('-')))
    refuse('--browser needs a file or an address, and cannot read standard input.');
  if (values.browser && encoding) refuse('--encoding cannot go with --browser, which decodes pages itself.');
  if (values.json && values.out !== undefined) refuse('Choose --json or --out.');
  const output: OutputOptions = {
    links: values.links as OutputOptions['links'],
    images: !values['no-images'],
    frontMatter: values['front-matter'],
    maxTokens: number(values, 'max-tokens', 1),
  };
  checkOptions(output);
  checkEncoding(encoding);
  return {
    inputs: positionals,
    filters: chainOf(values),
    pageFilter: values['page-filter'],
    provider: providerOf(values),
    output,
    load: {
      url: url && new URL(url).href,
      encoding,
      timeoutMs: timeoutOf(values),
      browser: values.browser,
      ...pdfOptionsOf(values),
    },
    follow: followOf(values, positionals),
    maxPages: number(values, 'max-pages', 1),
    flags: values,
  };
}

import manifest from '../../package.json' with { type: 'json' };
import { FilterSyntaxError } from '../filters/pages/field-tokens.ts';
import type { PageFilter } from '../filters/pages/page-filter.ts';
import { enableLocalProvider } from '../library/node/provide-model.ts';
import { WinnowError } from '../page/problem.ts';
import { type Command, parseArguments, parseServerArguments } from './arguments.ts';
import { HELP } from './help.ts';
import { complain } from './messages.ts';
import { run } from './run.ts';

const WRONG_USAGE = 2;

async function pageFilterOf({ pageFilter, provider }: Command): Promise<PageFilter | undefined> {
  if (pageFilter === undefined) return undefined;
  const { parsePageFilter } = await import('../filters/pages/field.ts');
  const { meaningWith } = await import('../library/semantic.ts');
  try {
    return parsePageFilter(pageFilter, provider && meaningWith(provider));
  } catch (error) {
    if (!(error instanceof FilterSyntaxError)) throw error;
    const fault = pageFilter.slice(error.start, error.end);
    throw new WinnowError(error.code, `--page-filter, column ${error.start + 1} (${fault}): ${error.message}`);
  }
}

async function serve(args: string[]): Promise<number> {
  const { help, ...options } = parseServerArguments(args);
  if (help) process.stdout.write(HELP);
  else (await import('../mcp/server.ts')).serve({ ...options, version: manifest.version });
  return 0;
}

async function main(): Promise<number> {
  let status = WRONG_USAGE;
  try {
    const args = process.argv.slice(2);
    if (args[0] === 'mcp') return await serve(args.slice(1));
    const command = parseArguments(args);
    const { flags, inputs } = command;
    if (flags.help || flags.version) {
      process.stdout.write(flags.help ? HELP : `${manifest.version}\n`);
      return 0;
    }
    if (inputs.length === 0 && process.stdin.isTTY) {
      process.stderr.write(HELP);
      return WRONG_USAGE;
    }
    const pageFilter = await pageFilterOf(command);
    status = 1;
    return await run({ ...command, inputs: inputs.length > 0 ? inputs : ['-'] }, pageFilter);
  } catch (error) {
    complain(error instanceof Error ? error.message : String(error));
    return status;
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') complain(error.message);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

// Nobody may be listening for progress and warnings, and the result is wanted all the same.
process.stderr.on('error', () => {});

enableLocalProvider();

main().then((status) => {
  process.exitCode = status;
});

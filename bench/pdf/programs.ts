import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildCommand } from '../../scripts/build/library.ts';

export interface Outcome {
  markdown: string;
  /** Processor time, start-up included. */
  seconds: number;
  peakMegabytes: number;
}

/** Each program ends by writing what it used to standard error. */
const NODE_REPORT = `data:text/javascript,process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.error('used', (userCPUTime + systemCPUTime) / 1e6, maxRSS);
});`;
const PEER = `
import resource, sys, pymupdf4llm
if sys.argv[3] == 'rules' and hasattr(pymupdf4llm, 'use_layout'): pymupdf4llm.use_layout(False)
print(pymupdf4llm.to_markdown(sys.argv[1], pages=list(range(int(sys.argv[2])))))
used = resource.getrusage(resource.RUSAGE_SELF)
print('used', used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)`;

function measure(program: string, args: string[]): Outcome | undefined {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1e9 });
  const [, seconds, kilobytes] = /used (\S+) (\d+)\s*$/.exec(stderr ?? '') ?? [];
  return status === 0
    ? { markdown: stdout, seconds: Number(seconds), peakMegabytes: Number(kilobytes) / 1024 }
    : undefined;
}

/** Runs the built command and pymupdf4llm, each in a process of its own. */
export class Programs {
  private readonly folder = mkdtempSync(join(tmpdir(), 'winnow-pdf-'));
  private readonly file = join(this.folder, 'manual.pdf');

  async build(): Promise<void> {
    writeFileSync(join(this.folder, 'package.json'), '{"type":"module"}');
    await buildCommand(join(this.folder, 'cli'));
  }

  winnow(pdf: Uint8Array, pages = ''): Outcome {
    writeFileSync(this.file, pdf);
    const command = join(this.folder, 'cli/winnow.js');
    const outcome = measure(process.execPath, ['--import', NODE_REPORT, command, this.file, `--pages=${pages}`]);
    if (!outcome) throw new Error('Winnow could not read a manual.');
    return outcome;
  }

  /** Nothing, if it is not installed. By default it runs a layout model; with `rules` it does not. */
  peer(pdf: Uint8Array, pageCount: number, mode: 'default' | 'rules'): Outcome | undefined {
    writeFileSync(this.file, pdf);
    return measure(process.env.WINNOW_PYTHON ?? 'python3', ['-c', PEER, this.file, String(pageCount), mode]);
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

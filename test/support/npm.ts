import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs npm on the project in `folder` as a user's shell would, and gives what it prints. */
export async function npm(folder: string, args: string[], variables: NodeJS.ProcessEnv = {}): Promise<string> {
  // The test runner sets NODE_ENV, which builds go by.
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    ...variables,
  };
  return (await promisify(execFile)('npm', args, { cwd: folder, env, maxBuffer: 2 ** 26 })).stdout;
}

import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { API_KEY } from '../../stand-ins/model-server.ts';
import { CHAT_MODEL } from '../../stand-ins/model-services.ts';
import { serve } from '../../support/models.ts';

function check(key: string, ...args: string[]) {
  const options = { env: { ...process.env, WINNOW_API_KEY: key } };
  return new Promise((resolve) => {
    execFile(process.execPath, ['--import', 'tsx', 'scripts/check-model.ts', ...args], options, (error, out, errors) =>
      resolve({ code: error?.code ?? 0, output: out + errors }),
    );
  });
}

test('the command checks an endpoint, lists its models and explains a failure', async () => {
  const service = ['openai', '--url', (await serve('openai')).url];
  const said = (code: number, output: RegExp) => ({ code, output: expect.stringMatching(output) });
  expect(await check(API_KEY, ...service, '--model', CHAT_MODEL)).toEqual(said(0, /^It works\. Tokens: \d+ in/));
  expect(await check(API_KEY, ...service)).toEqual(said(0, /^small-chat$/m));
  expect(await check('wrong', ...service, '--model', CHAT_MODEL)).toEqual(said(1, /did not accept the API key\.\n$/));
});

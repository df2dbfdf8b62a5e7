import type { Page } from 'puppeteer-core';
import { cacheFolder, modelFiles } from '../../src/library/node/local-model.ts';
import { MODEL } from '../../src/providers/local/files.ts';

/** The real model, downloaded once into the user's cache, with the routes that serve it as the hub does. */
export async function realModel() {
  const files = await modelFiles({ kind: 'local' });
  const pathOf = (name: string) => `/${MODEL.name}/resolve/${MODEL.revision}/${name}`;
  const headers = { 'content-type': 'application/octet-stream', 'access-control-allow-origin': '*' };
  const routes = Object.fromEntries(Object.entries(files).map(([name, body]) => [pathOf(name), { body, headers }]));
  return { folder: cacheFolder(), files, routes, weightsPath: pathOf('model.safetensors') };
}

/** Gives the options page the files at `urls`, as if the user had picked their folder. */
export async function pickModelFiles(options: Page, urls: string[]): Promise<void> {
  await options.waitForSelector('#local-folder');
  await options.$eval(
    '#local-picker',
    async (input: any, addresses) => {
      const picked = new DataTransfer();
      for (const url of addresses)
        picked.items.add(new File([await (await fetch(url)).blob()], url.split('/').at(-1)!));
      input.files = picked.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    },
    urls,
  );
}

export const PRICE = 'The price is $49 a year, and students pay half.';
export const FOUNDER = 'The firm was founded in 1987 by Maria Lopez and her brother.';
export const SHIPPING = 'Orders ship from our warehouse and arrive in three to five business days.';

/** No word of "how much does it cost" is on this page. */
export const shopPage = (more = '') => `<!doctype html><html lang="en"><title>About the seed club</title>
  <main><article><h1>About the seed club</h1><p>${FOUNDER}</p>
  <p>Each box holds six packets of seeds, chosen for the season, with a leaflet on how to sow them.</p>
  <p>${PRICE}</p><p>${SHIPPING}</p>${more}</article></main>`;

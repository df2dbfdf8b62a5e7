import { describe, expect, test } from 'vitest';
import { type NotionParent, searchParents } from '../../../../src/destinations/notion/api.ts';
import { notionDestination } from '../../../../src/destinations/notion/notion.ts';
import { NOTION_TOKEN, notionText, PARENT_DATABASE, PARENT_PAGE, startNotion } from '../../../stand-ins/notion.ts';
import { freshAttempt, MEGABYTE, MEGABYTE_PARAGRAPHS, sampleNote } from '../../../support/notes/samples.ts';

const LINES = Array.from({ length: 250 }, (_, index) => `Line ${index}`);
const LONG = sampleNote({ body: LINES.join('\n\n') });
const withSource = (lines: string[]) => ['https://example.com/tides', ...lines].join('\n');

async function setUp({ onTestFinished }, parent: NotionParent = PARENT_PAGE, secret = NOTION_TOKEN) {
  const notion = await startNotion();
  onTestFinished(notion.close);
  const attempt = freshAttempt();
  const connection = { address: notion.url, secret };
  return {
    notion,
    attempt,
    connection,
    send: (note = sampleNote()) => notionDestination(connection, parent)(note, attempt),
    texts: () => [...notion.pages.values()].map((page) => notionText(page.children)),
  };
}

describe.concurrent('Notion', () => {
  test('under a page, the source and tags open the note', async (context) => {
    const { send, texts } = await setUp(context);
    expect((await send(sampleNote({ tags: ['sea'] }))).place).toBe('Notion (Reading list)');
    expect(texts()).toEqual([withSource(['#sea', 'The moon pulls the sea.'])]);
  });

  test('in a database, they fill its properties', async (context) => {
    const { send, texts, notion } = await setUp(context, PARENT_DATABASE);
    await send(sampleNote({ tags: ['sea'] }));
    expect([...notion.pages.values()][0]?.properties).toEqual({
      Name: { title: [{ text: { content: 'Tides' } }] },
      Link: { url: 'https://example.com/tides' },
      Tags: { multi_select: [{ name: 'sea' }] },
    });
    expect(texts()).toEqual(['The moon pulls the sea.']);
  });

  test('a megabyte arrives whole, through a rate limit', async (context) => {
    const { send, texts, notion } = await setUp(context);
    notion.interfere = (_request, proceed) =>
      notion.received.length === 3 ? { status: 429, headers: { 'retry-after': '1' } } : proceed();
    await send(sampleNote({ body: MEGABYTE }));
    expect(texts()).toEqual([withSource(MEGABYTE_PARAGRAPHS)]);
  });

  test.for([true, false])(
    'a retry resumes without a duplicate (the lost batch arrived: %s)',
    async (arrived, context) => {
      const { send, texts, notion, attempt } = await setUp(context);
      notion.interfere = ({ method }, proceed) => {
        if (method !== 'PATCH') return proceed();
        if (arrived) proceed();
        return { status: 502 };
      };
      await expect(send(LONG)).rejects.toThrow('Only part of the note is in Notion');
      expect(attempt.progress.inDoubt).toBeUndefined();
      notion.interfere = undefined;
      await send(LONG);
      expect(texts()).toEqual([withSource(LINES)]);
    },
  );

  test('a retry starts again if the partial page was deleted', async (context) => {
    const { send, texts, notion } = await setUp(context);
    notion.interfere = ({ method }, proceed) => (method === 'PATCH' ? { drop: true } : proceed());
    await expect(send(LONG)).rejects.toThrow();
    for (const page of notion.pages.values()) page.in_trash = true;
    notion.interfere = undefined;
    await send(LONG);
    expect(texts()[1]).toBe(withSource(LINES));
  });

  test.for([
    [{ status: 500 }, true],
    [{ drop: true }, true],
    [{ status: 400 }, false],
  ] as const)('creating the page is not repeated after %j, and is in doubt: %s', async ([answer, doubt], context) => {
    const { send, notion, attempt } = await setUp(context);
    notion.interfere = ({ method }, proceed) => (method === 'POST' ? answer : proceed());
    await expect(send()).rejects.toThrow();
    expect([attempt.progress.inDoubt ?? false, notion.received.length]).toEqual([doubt, 2]);
  });

  test('a wrong token and an unshared parent each name their remedy', async (context) => {
    await expect((await setUp(context, PARENT_PAGE, 'wrong')).send()).rejects.toThrow('refused the token');
    await expect((await setUp(context, { ...PARENT_PAGE, id: 'other' })).send()).rejects.toThrow('Share it');
  });

  test('the picker reads every page of results', async (context) => {
    const { parents, more } = await searchParents((await setUp(context)).connection, '');
    expect([parents.length, more]).toEqual([122, false]);
    expect(parents.slice(-2)).toEqual([PARENT_PAGE, PARENT_DATABASE]);
  });
});

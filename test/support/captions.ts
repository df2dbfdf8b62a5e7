export const SPOKEN = [
  'The tide mill at the mouth of the creek',
  'ground barley for two hundred years.',
  'Its pond still fills twice a day',
  'behind a gate of tarred oak.',
  'Volunteers drained the wheel pit last spring',
  'and found the original bearing stone.',
];

export const clock = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(11, 23);

/** A cue for each text, one after the other. */
export function vtt(texts: string[], secondsEach = 3): string {
  const cues = texts.map((text, at) => `${clock(at * secondsEach)} --> ${clock((at + 1) * secondsEach)}\n${text}\n`);
  return `WEBVTT\n\n${cues.join('\n')}`;
}

export const ABOUT =
  'A walk round the mill with the people who restored it, filmed on the first day that it turned again.';

export function videoPage(content: string, head = ''): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>The mill turns | Creekside</title>${head}
    <nav><a href="/">Home</a> <a href="/films">Films</a> <a href="/shop">Gift shop</a></nav>
    <main><h1>The mill turns</h1>${content}</main><footer><a href="/privacy">Privacy notice</a></footer>`;
}

export const video = (tracks = ''): string =>
  `<video controls width="640" height="360" preload="none" src="/mill.webm">${tracks}</video><p>${ABOUT}</p>`;

import { common, createLowlight } from 'lowlight';

type Token = ReturnType<ReturnType<typeof createLowlight>['highlight']>['children'][number];

export interface Syntax {
  /** The code as classed spans, or nothing if its language is unknown. The text is never altered. */
  colour(code: string, language: string | undefined): (Node | string)[] | undefined;
}

/** Guessing runs every grammar, so it is kept to short samples and to languages that are easy to tell. */
const GUESSED = ['bash', 'c', 'go', 'java', 'javascript', 'json', 'python', 'rust', 'xml'];
const MAX_GUESSED_CHARS = 2000;
/** Prose has fewer brackets and operators than this, yet is full of keywords. */
const MIN_SIGN_SHARE = 0.02;
const MIN_RELEVANCE = 6;
const MAX_CHARS = 40_000;

function toNode(token: Token): Node | string {
  if (token.type !== 'element') return token.type === 'text' ? token.value : '';
  const span = document.createElementNS('http://www.w3.org/1999/xhtml', 'span');
  span.className = (token.properties.className as string[]).join(' ');
  for (const child of token.children) span.append(toNode(child));
  return span;
}

export function createSyntax(): Syntax {
  const lowlight = createLowlight(common);
  return {
    colour(code, named) {
      if (code.length > MAX_CHARS) return undefined;
      const language = code.startsWith('>>> ') ? 'python-repl' : named;
      if (language) {
        return lowlight.registered(language) ? lowlight.highlight(language, code).children.map(toNode) : undefined;
      }
      const signs = code.length > MAX_GUESSED_CHARS ? 0 : (code.match(/[;{}()[\]=$<>]/g)?.length ?? 0);
      if (signs < code.length * MIN_SIGN_SHARE) return undefined;
      const guess = lowlight.highlightAuto(code, { subset: GUESSED });
      return (guess.data?.relevance ?? 0) >= MIN_RELEVANCE ? guess.children.map(toNode) : undefined;
    },
  };
}

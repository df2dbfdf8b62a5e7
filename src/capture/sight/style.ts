/** The properties that capture reads. An empty value means that the tag's default holds. */
export type Style = Pick<
  CSSStyleDeclaration,
  | 'animationName'
  | 'backgroundClip'
  | 'backgroundColor'
  | 'backgroundImage'
  | 'clip'
  | 'clipPath'
  | 'color'
  | 'contentVisibility'
  | 'display'
  | 'filter'
  | 'flexDirection'
  | 'fontFamily'
  | 'fontSize'
  | 'height'
  | 'left'
  | 'marginLeft'
  | 'marginRight'
  | 'marginTop'
  | 'maxHeight'
  | 'opacity'
  | 'overflow'
  | 'paddingLeft'
  | 'paddingRight'
  | 'position'
  | 'rotate'
  | 'scale'
  | 'textIndent'
  | 'textShadow'
  | 'top'
  | 'transform'
  | 'transitionDuration'
  | 'transitionProperty'
  | 'translate'
  | 'userSelect'
  | 'visibility'
  | 'webkitTextFillColor'
  | 'webkitTextStrokeWidth'
  | 'whiteSpace'
  | 'width'
  | 'willChange'
  | 'zoom'
>;

function styleFrom(declared: Record<string, string>): Style {
  return new Proxy(declared, { get: (target, key) => target[key as string] ?? '' }) as unknown as Style;
}

const UNSTYLED = styleFrom({});
const UNRENDERED = styleFrom({ display: 'none' });

/** All that can be known of an element's style without a browser: its own attributes. */
export function inlineStyle(element: Element): Style {
  if (element.hasAttribute('hidden') || (element.localName === 'dialog' && !element.hasAttribute('open'))) {
    return UNRENDERED;
  }
  const text = element.getAttribute('style');
  if (!text) return UNSTYLED;
  const declared: Record<string, string> = Object.create(null);
  for (const declaration of text.toLowerCase().split(';')) {
    const [name = '', value = ''] = declaration.split(':');
    const key = name
      .trim()
      .replace(/^-/, '')
      .replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    declared[key] = value.replace('!important', '').trim();
  }
  return styleFrom(declared);
}

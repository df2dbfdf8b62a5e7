declare module 'postcss-safe-parser' {
  export default function parse(css: string, options: { map: false }): import('postcss').Root;
}

declare module '@mixmark-io/domino/lib/HTMLParser.js' {
  interface OpenElements {
    elements: Element[];
    push(this: OpenElements, element: Element): void;
  }
  interface FormattingElements {
    list: Element[];
    MARKER: Element;
    push(this: FormattingElements, element: Element, attributes: unknown): void;
    remove(element: Element): void;
  }
  const parser: {
    ElementStack: { prototype: OpenElements };
    ActiveFormattingElements: { prototype: FormattingElements };
  };
  export default parser;
}

// The package's own declarations name its former package.
declare module '@mixmark-io/domino/lib/index.js' {
  const domino: {
    createDocument(html: string, force: boolean): Document;
    impl: {
      Element: typeof Element;
      HTMLElement: typeof HTMLElement;
      NodeList: new () => Element[];
    };
  };
  export default domino;
}

// The build gives a module with all that it imports as the text of one script, which defines `winnow`.
declare module '*?script' {
  const script: string;
  export default script;
}

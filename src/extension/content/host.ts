import type * as Captions from '../../captions/transcribe.ts';
import type { Capture } from '../../capture/capture.ts';
import type { Scrolling } from '../../capture/follow-up.ts';
import type { Judge } from '../../page/verdict.ts';
import type { readPdf } from '../../pdf/read-pdf.ts';
import type { LoadStemmer } from '../../text/language.ts';
import type { Follow } from '../features/follow/content.ts';
import type { Highlighter } from '../features/highlight/content.ts';
import type { Marks } from '../features/marks/content.ts';
import type { createModels } from '../features/models/content.ts';
import type { PdfSource } from '../features/pdf/content.ts';
import type { createReader } from '../features/reader/content.ts';
import type { Syntax } from '../features/reader/syntax.ts';
import type { Tex } from '../features/reader/tex.ts';
import type { createReview } from '../features/review/content.ts';
import type { createRules } from '../features/rules/content.ts';
import type { Handler, InputOf, OutputOf } from '../platform/messaging/protocol.ts';
import type { Progress } from './progress.ts';
import type { Session } from './session.ts';
import type { Toast } from './toast.ts';

export type TabHandlers<Calls> = {
  [Name in keyof Calls]: Handler<InputOf<Calls[Name]>, OutputOf<Calls[Name]>, undefined>;
};

/** A script that is injected when first needed. It may offer other modules more than its calls. */
export interface ContentModule<Calls = object> {
  calls: TabHandlers<Calls>;
}

export interface Modules {
  article: { judge: Judge<'article'> };
  mathml: { toTex(mathml: string): string };
  yaml: { toYaml(data: object): string };
  stemmers: { loadStemmer: LoadStemmer };
  scrolling: Scrolling;
  captions: typeof Captions;
  pdf: PdfSource;
  pdfjs: { readPdf: typeof readPdf };
  syntax: Syntax;
  tex: Tex;
  follow: Follow;
  highlight: Highlighter;
  marks: Marks;
  models: ReturnType<typeof createModels>;
  reader: ReturnType<typeof createReader>;
  review: ReturnType<typeof createReview>;
  rules: ReturnType<typeof createRules>;
}

export type ModuleName = keyof Modules;

/** What the core script offers to modules. Each script is bundled apart, so they share state only through this. */
export interface Host {
  session: Session;
  load<Name extends ModuleName>(name: Name): Promise<Modules[Name]>;
  /** Replaces the toast that is showing. Gives the function that closes this one. */
  toast(toast: Toast): () => void;
  /** Reads what the page draws just now, with no scrolling and no word to the user. */
  glance(): Promise<Capture>;
  withProgress: typeof Progress.during;
}

export interface Registry {
  register<Name extends ModuleName>(name: Name, create: (host: Host) => Modules[Name]): void;
  /** False once the extension has been updated or removed under this page. */
  isLive(): boolean;
}

/** The extension's own global object in the tab, which the page cannot see. */
export const world = globalThis as { winnowRegistry?: Registry };

export const provide: Registry['register'] = (name, create) => world.winnowRegistry?.register(name, create);

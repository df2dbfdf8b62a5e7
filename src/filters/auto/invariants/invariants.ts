import type { Decision } from '../decision.ts';
import { keepLikeSiblings, keepUnitsWhole, keepWhatIsIntroduced } from './flow.ts';
import { dropBanners, dropStrays, dropWhatLeadsAway, settleRepeats } from './furniture.ts';
import { keepPrice, keepTitle, matchHeadingsToSections } from './headings.ts';
import { closeHoles } from './holes.ts';
import { matchPicturesToText } from './pictures.ts';
import { keepDiscussion, settleComments } from './posts.ts';
import { keepSources } from './sources.ts';

/**
 * What holds of every copy, whatever the model says. Each is applied once, and an earlier one outranks a later. They
 * cover what the training data cannot teach: it has no style sheets, and its references leave out much that users want.
 */
export const INVARIANTS = {
  /** The title is kept. */
  title: keepTitle,
  /** A cookie dialog or a small box that asks for an e-mail address goes, even from the middle of a text. */
  banners: dropBanners,
  /** A discussion keeps every post with its author, and no other name. Many references stop after a few posts. */
  discussion: keepDiscussion,
  /** Comments under an article are the user's choice. */
  comments: settleComments,
  /** What is labelled as an advert, as other articles or as a pager goes. Set in the text's own markup, it shows no other sign. */
  labels: dropWhatLeadsAway,
  /** A repeated line is content where it is built as the first was, or has its own heading. Else it is a copy for small screens. */
  repeats: settleRepeats,
  /** A product keeps its price, which references leave out. */
  price: keepPrice,
  /** On a plain site, the content is one column. A stray line outside it goes, and so does a toolbar in it. */
  strays: dropStrays,
  /** Kept text has no holes: a sample, table, list or note in it stays, unless its markup sets it apart. */
  holes: closeHoles,
  /** Blocks of the same build share the verdict of most of them, so length, depth and repetition lose nothing. */
  siblings: keepLikeSiblings,
  /** A kept sentence keeps what its colon introduces, and a plain list right after it, be it only links. */
  introduced: keepWhatIsIntroduced,
  /** A labelled list of links to other sites, just after kept text, gives its sources. Teasers stay within the site. */
  sources: keepSources,
  /** Lists, tables, quotes and callouts are not kept in part, since nothing would show that a part is missing. */
  units: keepUnitsWhole,
  /** A heading stays when its section does, and goes when it is left heading nothing. */
  headings: matchHeadingsToSections,
  /** The model reads text, so pictures, players and rules follow the text around them, and captions their pictures. */
  pictures: matchPicturesToText,
} satisfies Record<string, (decision: Decision) => void>;

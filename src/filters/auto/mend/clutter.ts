import type { Box } from '../../../page/page.ts';
import type { BoxFacts } from '../boxes.ts';
import * as Landmark from '../landmarks.ts';
import type { Survey } from '../survey.ts';

const CLUTTER_NAME =
  /(?:^|[^a-z])(?:ads?|advert\w*|sponsor\w*|promo\w*|share|sharing|social|related|recommend\w*|newsletter|subscri\w+|signup|cookie\w*|consent|cta|banner|toc|breadcrumbs?|pager|pagination|tags|(?<!recipe-)meta|byline|author|avatar|logo|icon|buttons?|btn|actions|toolbar|dropdown-(?:menu|panel|list)|rating|feedback|comments?)(?![a-z])/;
const APART = Landmark.NAV | Landmark.DIALOG | Landmark.FOOTER | Landmark.FORM | Landmark.ASIDE;

export function isClutterName(names: string | undefined): boolean {
  return !!names && CLUTTER_NAME.test((names.split('#', 1)[0] as string).toLowerCase());
}

/** Whether a box sets itself apart from the text around it, by its name or as a landmark. */
export function isClutterBox({ page, facts }: Survey, index: number): boolean {
  const { role, tag, names, parent } = page.boxes[index] as Box;
  if (role === 'callout' || role === 'footnote') return false;
  const opened = (facts[index] as BoxFacts).landmarks & ~(facts[parent]?.landmarks ?? 0);
  const isCustomElement = tag.includes('-');
  return (opened & APART) !== 0 || isClutterName(names) || (isCustomElement && isClutterName(tag));
}

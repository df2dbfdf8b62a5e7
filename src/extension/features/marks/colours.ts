import type { PageMark } from '../history/store/mark.ts';

export type Colour = PageMark['colour'];

/** Light enough for dark text, which a mark sets too, so that it is legible on any page. */
export const SHADES: Record<Colour, string> = { yellow: '#ffe27a', green: '#a9e8b4', blue: '#acd5ff', pink: '#ffbcd9' };

export const COLOURS = Object.keys(SHADES) as Colour[];

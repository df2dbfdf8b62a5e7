import * as v from 'valibot';
import { defineSection } from '../../platform/settings/section.ts';

export const THEMES = ['system', 'light', 'sepia', 'dark'] as const;

export const FONTS = ['serif', 'sans', 'mono'] as const;

export const RANGES = {
  sizePx: { min: 14, max: 32, step: 1 },
  widthEm: { min: 26, max: 64, step: 1 },
  lineHeight: { min: 1.2, max: 2.2, step: 0.05 },
};

const within = ({ min, max }: { min: number; max: number }) => v.pipe(v.number(), v.minValue(min), v.maxValue(max));

export const readerSettings = defineSection('reader', {
  theme: v.optional(v.picklist(THEMES), 'system'),
  font: v.optional(v.picklist(FONTS), 'serif'),
  sizePx: v.optional(within(RANGES.sizePx), 19),
  widthEm: v.optional(within(RANGES.widthEm), 37),
  lineHeight: v.optional(within(RANGES.lineHeight), 1.65),
  outline: v.optional(v.boolean(), true),
});

export type Appearance = typeof readerSettings.defaults;

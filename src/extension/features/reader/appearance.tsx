import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import { Segmented, Slider } from '../../ui/fields.tsx';
import { type Appearance, FONTS, RANGES, THEMES } from './settings.ts';

/** The attributes that themes.css and prose.css read. */
export function appearanceAttributes({ theme, font, sizePx, widthEm, lineHeight }: Appearance) {
  return {
    'data-theme': theme,
    'data-font': font,
    style: { '--size': `${sizePx}px`, '--measure': `${sizePx * widthEm}px`, '--leading': String(lineHeight) },
  };
}

interface AppearanceProps {
  value: Appearance;
  onChange(change: Partial<Appearance>): void;
}

export function AppearanceFields({ value, onChange }: AppearanceProps): ComponentChildren {
  return (
    <>
      <Segmented
        label={t('readerTheme')}
        name="theme"
        choices={THEMES.map((theme) => ({ value: theme, label: t(`readerTheme_${theme}`) }))}
        value={value.theme}
        onChange={(theme) => onChange({ theme })}
      />
      <Segmented
        label={t('readerFont')}
        name="font"
        choices={FONTS.map((font) => ({ value: font, label: t(`readerFont_${font}`) }))}
        value={value.font}
        onChange={(font) => onChange({ font })}
      />
      {(['sizePx', 'widthEm', 'lineHeight'] as const).map((name) => (
        <Slider
          key={name}
          label={t(`reader_${name}`, value[name])}
          name={name}
          {...RANGES[name]}
          value={value[name]}
          onChange={(number) => onChange({ [name]: number })}
        />
      ))}
    </>
  );
}

import type { ComponentChildren } from 'preact';
import type { ObsidianOptions } from '../../../../destinations/obsidian.ts';
import { t } from '../../../platform/i18n.ts';
import { Select, Switch, TextField } from '../../../ui/fields.tsx';
import type { FormProps } from './props.ts';

const MODES = ['new', 'append', 'daily'] as const;

export function ObsidianForm({ settings: { obsidian }, save }: FormProps): ComponentChildren {
  const field = <Name extends keyof ObsidianOptions>(name: Name) => ({
    name: `obsidian-${name}`,
    label: t(`notesObsidian_${name as keyof ObsidianOptions}`),
    value: obsidian[name],
    onChange: (value: ObsidianOptions[Name]) => save((now) => ({ obsidian: { ...now.obsidian, [name]: value } })),
  });
  const fromTemplate = t('notesFromTemplate');
  return (
    <>
      <div class="columns">
        <TextField {...field('vault')} placeholder={t('notesLastVault')} />
        <Select {...field('mode')} choices={MODES.map((value) => ({ value, label: t(`notesMode_${value}`) }))} />
      </div>
      {obsidian.mode === 'new' && <TextField {...field('folder')} placeholder={fromTemplate} />}
      {obsidian.mode === 'append' && <TextField {...field('appendTo')} placeholder={fromTemplate} />}
      {obsidian.mode === 'daily' && <p class="hint">{t('notesDailyHint')}</p>}
      <Switch {...field('openNote')} />
    </>
  );
}

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { buildNote, noteText } from '../../../../destinations/note/build.ts';
import { parseTags } from '../../../../destinations/note/tags.ts';
import { type Template, type TemplateField, templateFault, VARIABLES } from '../../../../destinations/note/template.ts';
import { t } from '../../../platform/i18n.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { NoticeBox } from '../../../ui/feedback.tsx';
import { Select, Switch, TextField } from '../../../ui/fields.tsx';
import { icons } from '../../../ui/icons.ts';
import { renameTemplateInRules } from '../../rules/settings.ts';
import { templateChoices, templateLabel } from '../choice-fields.tsx';
import { sampleSource } from '../sample.ts';
import type { NotesSettings } from '../settings.ts';
import { writers } from '../writers.ts';
import type { FormProps } from './props.ts';

type Templates = NotesSettings['templates'];

function Preview({ template, tags }: { template: Template; tags: string }): ComponentChildren {
  const note = buildNote(sampleSource(), { template, tags: parseTags(tags), now: new Date() }, writers);
  return (
    <>
      {note.problems?.map(({ code, message }) => (
        <NoticeBox key={code} notice={{ tone: 'warning', message }} />
      ))}
      <figure class="note-preview">
        <figcaption dir="auto">{[...note.folder, `${note.name}.md`].join('/')}</figcaption>
        <pre>{noteText(note)}</pre>
      </figure>
    </>
  );
}

function TemplateFields({ index, settings, save }: FormProps & { index: number }): ComponentChildren {
  const template = settings.templates[index] ?? settings.templates[0];
  const change = (fields: Partial<Template>): Promise<boolean> =>
    save(({ templates }) => ({
      templates: templates.with(index, { ...(templates[index] ?? template), ...fields }) as Templates,
    }));
  const notSaved = (fault: string | undefined): string | undefined => fault && t('notesNotSaved', fault);
  const checkName = (typed: string): string | undefined => {
    const taken = settings.templates.some(
      ({ name }, at) => at !== index && [name, templateLabel(name)].includes(typed.trim()),
    );
    return taken || !typed.trim() ? notSaved(t('notesTemplateNameTaken')) : undefined;
  };
  // Site rules know a template by its name.
  const rename = (typed: string): Promise<unknown> =>
    Promise.all([change({ name: typed.trim() }), renameTemplateInRules(template.name, typed.trim())]);
  const field = (name: TemplateField) => ({
    name: `template-${name}`,
    label: t(`notesTemplate_${name}`),
    code: true,
    value: template[name],
    check: (text: string) => notSaved(templateFault(name, text)),
    onChange: (text: string) => change({ [name]: text }),
  });
  return (
    <>
      <TextField
        label={t('notesTemplate_name')}
        name="template-name"
        value={templateLabel(template.name)}
        check={checkName}
        onChange={rename}
      />
      <div class="columns">
        <TextField {...field('folder')} />
        <TextField {...field('fileName')} />
      </div>
      <Switch
        label={t('notesFrontMatter')}
        hint={t('notesFrontMatterHint')}
        value={template.frontMatter}
        onChange={(frontMatter) => change({ frontMatter })}
      />
      {template.frontMatter && <TextField {...field('properties')} rows={2} hint={t('notesPropertiesHint')} />}
      <TextField
        {...field('body')}
        rows={4}
        hint={[...VARIABLES, 'meta:NAME', 'schema:PATH'].map((name) => `{{${name}}}`).join(' ')}
      />
      <Preview template={template} tags={settings.tags} />
    </>
  );
}

export function TemplatesCard({ settings, save }: FormProps): ComponentChildren {
  const { templates } = settings;
  const [chosen, setChosen] = useState(0);
  const index = Math.min(chosen, templates.length - 1);
  const shown = templates[index] ?? templates[0];

  async function add(): Promise<void> {
    let number = templates.length + 1;
    while (templates.some(({ name }) => name === t('notesNewTemplate', number))) number++;
    setChosen(templates.length);
    await save({ templates: [...templates, { ...shown, name: t('notesNewTemplate', number) }] });
  }

  async function makeDefault(): Promise<void> {
    setChosen(0);
    await save({ templates: [shown, ...templates.toSpliced(index, 1)] });
  }

  async function remove(): Promise<void> {
    if (confirm(t('notesConfirmDeleteTemplate', templateLabel(shown.name))))
      await save({ templates: templates.toSpliced(index, 1) as Templates });
  }

  return (
    <Card title={t('notesTemplates')} hint={t('notesTemplatesHint', templateLabel(templates[0].name))}>
      <div class="row status">
        <Select
          label={t('notesTemplate')}
          name="template"
          hideLabel
          choices={templateChoices(templates)}
          value={shown.name}
          onChange={(name) => setChosen(templates.findIndex((template) => template.name === name))}
        />
        <Button id="default-template" disabled={index === 0} onClick={makeDefault}>
          {t('notesMakeDefault')}
        </Button>
        <Button id="add-template" icon={icons.plus} onClick={add}>
          {t('notesAddTemplate')}
        </Button>
        <Button kind="danger" icon={icons.trash} disabled={templates.length === 1} onClick={remove}>
          {t('notesDelete')}
        </Button>
      </div>
      <TemplateFields key={`${index}/${templates.length}`} index={index} settings={settings} save={save} />
    </Card>
  );
}

import type { ComponentChildren } from 'preact';
import { t } from '../../platform/i18n.ts';
import type { FilterChoices } from '../../platform/settings/recipe.ts';
import { readsPdf } from '../../platform/stand-in.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { CommentsSwitch, FilterChoice, FilterOptions } from '../../ui/filter-fields.tsx';
import { icons } from '../../ui/icons.ts';
import { QueryBox } from '../../ui/query-box.tsx';
import { MARKER_ICON, MarksChoice } from '../marks/choice.tsx';
import { AppearanceFields } from './appearance.tsx';
import type { Panel, ReaderModel } from './model.ts';

const outlineIcon = 'M2.5 3.5h11M5.5 6.5h8M5.5 9.5h8M2.5 12.5h11';
const typeIcon = 'M1 13 4.75 3l3.75 10M2.3 9.75h4.9M15 7.5V13m0-2.75a2.5 2.75 0 1 0-5 0 2.5 2.75 0 0 0 5 0Z';

interface ToolbarProps {
  model: ReaderModel;
  /** Undefined when the article has none. */
  outline: { shown: boolean; toggle(): void } | undefined;
}

interface MenuProps {
  model: ReaderModel;
  name: Panel;
  icon: string;
  label: string;
  children: ComponentChildren;
}

function Menu({ model, name, icon, label, children }: MenuProps): ComponentChildren {
  const isOpen = model.state.panel === name;
  const toggle = (): void => model.set({ panel: isOpen ? undefined : name });
  return (
    <div class="menu">
      <IconButton id={name} icon={icon} label={label} aria-expanded={isOpen} onClick={toggle} />
      {isOpen && (
        <section class="panel stack" aria-label={label}>
          {children}
        </section>
      )}
    </div>
  );
}

export function Toolbar({ model, outline }: ToolbarProps): ComponentChildren {
  const { view, pending, appearance, matchesOnly } = model.state;
  const recipe = { ...view.recipe, ...pending };
  const chain = { value: recipe, onChange: (choices: FilterChoices) => model.update(choices) };
  const isSearching = view.sifting.excerpt;
  const isEmpty = model.copiesMatches && view.matches.length === 0;
  return (
    <div class="toolbar">
      <div class="start">
        <IconButton id="close" icon={icons.close} label={t('readerClose')} onClick={() => model.close()} />
        {outline && (
          <IconButton
            id="outline"
            icon={outlineIcon}
            label={t('readerOutline')}
            aria-pressed={outline.shown}
            onClick={outline.toggle}
          />
        )}
      </div>
      <div class="find">
        <QueryBox
          query={recipe.query}
          recipe={recipe}
          preview={{ kind: isSearching ? 'matches' : 'page', matches: view.matches.length, model: view.model }}
          update={(change) => model.update(change)}
          attempt={(work) => model.attempt(work)}
          step={(direction) => model.step(direction)}
        />
        {isSearching && (
          <Switch
            label={t('readerMatchesOnly')}
            name="matches-only"
            value={matchesOnly}
            onChange={(only) => model.showMatchesOnly(only)}
          />
        )}
        {view.matches.length > 0 && (
          <IconButton
            id="mark-matches"
            icon={MARKER_ICON}
            label={t('marksMarkMatches')}
            onClick={() => model.markMatches()}
          />
        )}
      </div>
      <div class="end">
        <Menu model={model} name="filters" icon={icons.sliders} label={t('whatToKeep')}>
          <FilterChoice {...chain} />
          <FilterOptions {...chain} />
          {!readsPdf() && (
            <>
              <CommentsSwitch {...chain} />
              <Button id="review" icon={icons.eye} onClick={() => model.review()}>
                {t('reviewTitle')}
              </Button>
            </>
          )}
        </Menu>
        <Menu model={model} name="marks" icon={MARKER_ICON} label={t('marksTitle')}>
          <p class="hint">{t('marksHowTo')}</p>
          <MarksChoice value={recipe.marks} onChange={(marks) => model.update({ marks })} />
        </Menu>
        <Menu model={model} name="appearance" icon={typeIcon} label={t('readerAppearance')}>
          <AppearanceFields value={appearance} onChange={(change) => model.setAppearance(change)} />
        </Menu>
        <IconButton
          id="send"
          icon={icons.note}
          label={t('notesSend')}
          disabled={isEmpty}
          onClick={() => model.send()}
        />
        <Button id="copy" kind="primary" small icon={icons.copy} disabled={isEmpty} onClick={() => model.copy()}>
          {t(recipe.marks === 'only' ? 'copy_marks' : model.copiesMatches ? 'copy_matches' : 'copy')}
        </Button>
      </div>
    </div>
  );
}

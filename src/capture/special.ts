import * as Attribute from './attributes.ts';
import { begin } from './begin.ts';
import { CodeSample, isCodeRoot } from './constructs/code.ts';
import { isGutterBeforeCode } from './constructs/gutter.ts';
import { formulaIn, precedesFormulaScript } from './constructs/math.ts';
import { addSpeaker, speakerInHiddenHeading, speakerOf } from './constructs/speakers.ts';
import { labelPanels } from './constructs/tabs.ts';
import { asksQuestion, buttonHoldsContent, isEditor, labelsTab, opensPanel } from './controls.ts';
import type { Draft } from './draft.ts';
import { addCheckBox, addFormula, addIconLabel, addLabel } from './embedded.ts';
import type { Reading } from './reading.ts';
import type { Edge, Scope } from './scope.ts';
import { isLegible, isShown } from './sight/concealment.ts';
import { structuralTag } from './structure.ts';
import { flagsOf } from './tags.ts';
import * as Trait from './traits.ts';
import * as Within from './within.ts';

/** A class that shows the text again, or a sample that is named after its copy button. */
function isMisnamed({ names, tag, element }: Scope): boolean {
  if (names.includes('not-sr-only')) return true;
  return /copy/i.test(names) && (tag === 'pre' || tag === 'code' || !!element.querySelector('pre, code'));
}

/** Icons, copy buttons, text for screen readers and fields that people type into are no part of the page's text. */
function isLeftOut(draft: Draft, scope: Scope): boolean {
  const { traits, parent, element } = scope;
  if (traits & (Trait.DECORATION | Trait.SCREEN_READER_ONLY) && !isMisnamed(scope)) {
    if (traits & Trait.SCREEN_READER_ONLY && parent && !(scope.within & Within.MENU)) {
      addSpeaker(draft, scope, speakerInHiddenHeading(scope));
      if (parent.within & Within.CELL) addIconLabel(draft, parent, element.textContent);
    }
    return true;
  }
  if (!(scope.attributes & (Attribute.EDITABLE | Attribute.ROLE)) || !isEditor(scope)) return false;
  if (element.textContent?.trim()) draft.report('editable', 'Text in an editable field was left out.');
  return true;
}

function readFormula(draft: Draft, scope: Scope): boolean {
  if (precedesFormulaScript(scope)) return true;
  const formula = formulaIn(scope);
  if (formula && isShown(scope)) addFormula(draft, scope, formula);
  return formula !== undefined;
}

function readTabs(reading: Reading, strip: Scope): boolean {
  const panels = labelPanels(strip);
  if (!panels || !isShown(strip)) return false;
  reading.tabLabels ??= new Map();
  for (const [panel, label] of panels) reading.tabLabels.set(panel, label);
  return true;
}

function openCode(reading: Reading, scope: Scope): void {
  const code = new CodeSample(scope);
  reading.code = code;
  scope.within |= Within.CODE;
  scope.onLeave = () => {
    reading.code = undefined;
    code.finish(reading.draft);
  };
}

/** A control that opens a panel is that panel's title. Gives nothing for a button that is only a command. */
function edgeOfControl(scope: Scope, midSentence: boolean): Edge | undefined {
  const isButton = scope.tag === 'button';
  if (isButton && !buttonHoldsContent(scope, midSentence)) return undefined;
  if (!midSentence && !(scope.within & Within.KIND) && (isButton ? opensPanel(scope) : labelsTab(scope))) {
    scope.within = Within.ofKind(scope.within, Within.TERM);
    return 'block';
  }
  if (!(scope.within & (Within.CELL | Within.KIND))) scope.within |= Within.CONTROL;
  return scope.display === 'block' && !(scope.within & Within.LINE) ? 'line' : 'space';
}

function enclose({ prose }: Reading, scope: Scope, opening: string, closing: string): void {
  if (!isLegible(scope, 0)) return;
  prose.write(opening, opening.trim(), scope);
  scope.onLeave = () => prose.write(closing, closing, scope);
}

/** Opens an element whose tag, names or attributes call for a closer look. Gives false if its children are not to be read. */
export function openSpecial(reading: Reading, scope: Scope): boolean {
  const { draft } = reading;
  const { traits } = scope;
  if (scope.parent && isLeftOut(draft, scope)) return false;
  if (reading.code) return reading.code.enter(scope);
  if (traits & Trait.GRID_HEADER) reading.structure.openGrid(scope);
  const tag = structuralTag(scope);
  if ((traits & Trait.MATH || tag === 'math' || tag === 'mjx-container') && readFormula(draft, scope)) return false;
  if (traits & Trait.TAB_STRIP && readTabs(reading, scope)) return false;
  if (traits & Trait.GUTTER && isGutterBeforeCode(scope, !!draft.line.start)) return false;
  // A note in the margin would otherwise cut its sentence in two.
  const isAside = !!(traits & Trait.SIDENOTE) && tag === 'span' && !!draft.line.start;
  let edge: Edge | undefined = isAside ? 'none' : undefined;
  if (tag === 'button' || tag === 'label') {
    edge = edgeOfControl(scope, !!draft.line.start);
    if (!edge) return false;
  }
  if (scope.role === 'button' && !edge && asksQuestion(scope)) scope.within = Within.ofKind(scope.within, Within.TERM);
  if (scope.role === 'checkbox') addCheckBox(draft, scope.element, scope);
  else if (scope.role === 'navigation') scope.within |= Within.NAV;
  if (traits & Trait.BYLINE || tag === 'time') reading.clues.note(scope, draft, scope.names);
  const isCode = isCodeRoot(scope);
  const behavesAs = isCode ? 'pre' : tag;
  if (!begin(reading, scope, behavesAs, flagsOf(behavesAs), isCode || traits & Trait.TAB_PANEL ? 'block' : edge))
    return false;
  const label = traits & Trait.TAB_PANEL && reading.tabLabels?.get(scope.node);
  if (label) addLabel(draft, scope, label);
  if ((traits & Trait.SPEAKER || scope.attributes & Attribute.SPEAKER) && scope.edge === 'block' && isShown(scope))
    addSpeaker(draft, scope, speakerOf(scope));
  if (isCode) openCode(reading, scope);
  else if (tag === 'q') enclose(reading, scope, '“', '”');
  else if (isAside) enclose(reading, scope, ' (', ')');
  return true;
}

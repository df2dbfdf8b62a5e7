import * as v from 'valibot';
import { WinnowError } from '../../../page/problem.ts';
import type { ContentModule, Host } from '../../content/host.ts';
import type { View } from '../../content/view.ts';
import { plural, t } from '../../platform/i18n.ts';
import { type Notice, toError } from '../../platform/notice.ts';
import { sameFilters } from '../../platform/settings/recipe.ts';
import type { Plan, Reach, RulesTabCalls } from './calls.ts';
import { describeRule } from './describe.ts';
import { effectOf } from './effect.ts';
import { type Lesson, learn } from './learn.ts';
import { emptyRule, type Rule, ruleFor, saveRule } from './settings.ts';
import { siteOf } from './site.ts';
import { stepsBetween } from './steps.ts';

export interface Rules extends ContentModule<RulesTabCalls> {
  effectOf: typeof effectOf;
  plan(reach: Reach): Promise<Plan>;
  remember(reach: Reach): Promise<Notice>;
}

interface Draft {
  view: View;
  known: Rule;
  rule: Rule;
  lesson: Lesson;
}

/** A rule holds a filter only if the user chose one, so that the site otherwise follows the settings. */
function filtersFor({ recipe, settings }: View, known: Rule): Rule['filters'] {
  if (sameFilters(recipe.filters, known.filters ?? settings.filters)) return known.filters;
  return sameFilters(recipe.filters, settings.filters) ? undefined : recipe.filters;
}

async function draft({ session }: Host, { alike }: Reach): Promise<Draft> {
  const site = siteOf(location.href);
  if (!site) throw new WinnowError('no-site', t('ruleNoSite'));
  const known = (await ruleFor(location.href)) ?? emptyRule(site);
  const view = await session.peek({ scope: 'page', query: '' }, { model: false });
  const futile = view.sifting.problems.find(({ code }) => code === 'corrections-ignored');
  if (futile) throw toError(futile);
  const lesson = learn(view, known, alike);
  const rule = { ...known, filters: filtersFor(view, known), keep: lesson.keep, drop: lesson.drop };
  return { view, known, rule, lesson };
}

async function plan(host: Host, reach: Reach): Promise<Plan> {
  const { view, known, rule, lesson } = await draft(host, reach);
  const canWiden = String(learn(view, known, !reach.alike).drop) !== String(rule.drop);
  return { site: rule.site, steps: stepsBetween(view, known, rule), missed: lesson.missed.length, canWiden };
}

async function remember(host: Host, reach: Reach): Promise<Notice> {
  const { view, known, rule, lesson } = await draft(host, reach);
  const { learnt, missed } = lesson;
  await saveRule(known, rule);
  // The rule now makes these choices, and deleting it must take them back.
  await Promise.all([host.session.correct(view.page, learnt, undefined), host.session.resetFilters()]);
  return {
    tone: missed.length > 0 ? 'warning' : 'success',
    message: t('ruleRemembered', rule.site, describeRule(rule)),
    details: missed.length > 0 ? [plural('ruleMissed', missed.length)] : [],
  };
}

export function createRules(host: Host): Rules {
  const input = v.object({ alike: v.boolean() });
  const own = { plan: (reach: Reach) => plan(host, reach), remember: (reach: Reach) => remember(host, reach) };
  return { ...own, effectOf, calls: { plan: { input, run: own.plan }, remember: { input, run: own.remember } } };
}

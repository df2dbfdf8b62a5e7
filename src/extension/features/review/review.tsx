import { type ComponentChildren, render } from 'preact';
import type { Host } from '../../content/host.ts';
import { footBar, onEscape } from '../../content/layers.ts';
import { keepOnTop } from '../../content/on-top.ts';
import { createElement, createOverlay } from '../../content/overlay.ts';
import { summarise } from '../../content/summary.ts';
import { t } from '../../platform/i18n.ts';
import { coreWorker } from '../../platform/messaging/core.ts';
import type { Notice } from '../../platform/notice.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import controlsCss from '../../ui/controls.css?inline';
import { NoticeBox, Problems } from '../../ui/feedback.tsx';
import { Logo } from '../../ui/icon.tsx';
import { icons } from '../../ui/icons.ts';
import { describeSize } from '../../ui/size.ts';
import themeCss from '../../ui/theme.css?inline';
import planCss from '../rules/plan-form.css?inline';
import { PlanForm } from '../rules/plan-form.tsx';
import { siteOf } from '../rules/site.ts';
import { type Controls, listenIn } from './input.ts';
import { ReviewModel } from './model.ts';
import { Pointer } from './pointer.tsx';
import reviewCss from './review.css?inline';

function Bar({ model, controls }: { model: ReviewModel; controls: Controls }): ComponentChildren {
  const { shown, history, notice, planning, host } = model;
  // Otherwise the page's last lines could never be scrolled clear of the bar.
  const isAtEnd = scrollY > 0 && scrollY + innerHeight > document.documentElement.scrollHeight - 4;
  const openReader = async (): Promise<void> => (await host.load('reader')).toggle();
  const endPlanning = (saved?: Notice): void => {
    model.endPlanning(saved);
    controls.takeFocus();
  };
  return (
    <section
      ref={footBar}
      class={isAtEnd ? 'bar raised' : 'bar'}
      tabIndex={-1}
      aria-label={t('reviewTitle')}
      aria-describedby="keys"
    >
      <NoticeBox notice={notice} />
      {planning ? (
        <PlanForm rules={planning} revision={shown?.view.revision} onDone={endPlanning} />
      ) : (
        <Problems problems={shown?.clip.problems ?? []} />
      )}
      <div class="row">
        <Logo size={24} />
        <div class="summary">
          <p id="size">{shown ? describeSize(summarise(shown.view, shown.clip).size) : t('loadingPreview')}</p>
          <p id="keys" class="hint">
            {t('reviewKeys')}
          </p>
        </div>
        <IconButton
          id="undo"
          icon={icons.undo}
          label={t('reviewUndo')}
          disabled={history.length === 0}
          onClick={() => model.undo()}
        />
        <Button id="reset" kind="quiet" small disabled={!shown?.view.corrections.size} onClick={() => model.reset()}>
          {t('reviewReset')}
        </Button>
        {siteOf(location.href) && (
          <Button id="remember" small onClick={() => model.remember()}>
            {t('ruleRemember')}
          </Button>
        )}
        <Button id="copy" kind="primary" small onClick={() => model.attempt(() => coreWorker.copy({}))}>
          {t('copy')}
        </Button>
        <IconButton
          id="reader"
          icon={icons.reader}
          label={t('readerTitle')}
          onClick={() => model.attempt(openReader)}
        />
        <IconButton id="close" icon={icons.close} label={t('reviewClose')} onClick={controls.close} />
      </div>
    </section>
  );
}

/** Shows on the live page what will be copied, and takes corrections, until `open` aborts. */
export async function startReview(host: Host, open: AbortController): Promise<void> {
  const { signal } = open;
  const focused = document.activeElement as HTMLElement | null;
  const root = createOverlay('review', themeCss + controlsCss + planCss + reviewCss, signal);
  const layer = Object.assign(createElement('div'), { className: 'layer' });
  root.append(layer);
  keepOnTop(layer, signal);

  const listening = new WeakSet<Node>();
  const controls: Controls = {
    isOnButton: () => Boolean(root.activeElement?.matches('button, input')),
    takeFocus: () => root.querySelector<HTMLElement>('.bar')?.focus({ preventScroll: true }),
    close: () => open.abort(),
    redraw() {
      render(
        <>
          <Pointer model={model} />
          <Bar model={model} controls={controls} />
        </>,
        layer,
      );
      for (const each of model.shown?.view.live.roots ?? [document]) {
        if (each.nodeType === Node.DOCUMENT_NODE && !listening.has(each))
          listenIn(each as Document, model, controls, signal);
        listening.add(each);
      }
    },
  };
  const model: ReviewModel = new ReviewModel(host, signal, controls.redraw);
  onEscape('mode', () => (model.planning ? model.endPlanning() : open.abort()), signal);
  signal.addEventListener('abort', () => {
    render(null, layer);
    focused?.focus?.({ preventScroll: true });
  });
  controls.redraw();
  controls.takeFocus();
  // Corrections are about the page's content, which a query or a selection would hide.
  await host.session.view({ fresh: true });
  await model.show(await host.session.update({ scope: 'page', query: '' }));
}

import type { ComponentChildren } from 'preact';
import { plural, t } from '../../platform/i18n.ts';
import type { ReviewModel } from './model.ts';

const PADDING_PX = 4;
const TIP_HEIGHT_PX = 60;
const TIP_WIDTH_PX = 380;
const SPOKEN_CHARS = 140;

/** The outline around what a click would change, with the block's fate and its reason. */
export function Pointer({ model }: { model: ReviewModel }): ComponentChildren {
  const { shown, cursor, span, sections } = model;
  const block = cursor && shown?.clip.blocks[cursor.id];
  const rect = span && shown?.layout.rectOf(span);
  if (!cursor || !block || !span || !rect) return <p class="unseen" role="status" />;

  const state = block.kept ? 'kept' : 'dropped';
  const count = span.end - span.start;
  const action = plural(
    block.kept ? 'reviewDrop' : 'reviewKeep',
    count,
    t(cursor.byKeyboard ? 'reviewEnter' : 'reviewClick'),
  );
  const hasWider = sections.length > cursor.reach + 1;
  const wider = hasWider && t(cursor.byKeyboard || cursor.reach > 0 ? 'reviewWiderByKey' : 'reviewWiderByShift');
  const box = {
    left: `${rect.left - PADDING_PX}px`,
    top: `${rect.top - PADDING_PX}px`,
    width: `${rect.width + 2 * PADDING_PX}px`,
    height: `${rect.height + 2 * PADDING_PX}px`,
  };
  const below = rect.bottom + 2 * PADDING_PX;
  const tip = {
    left: `${Math.max(8, Math.min(rect.left - PADDING_PX, innerWidth - TIP_WIDTH_PX))}px`,
    top: `${rect.top > TIP_HEIGHT_PX + 4 ? rect.top - TIP_HEIGHT_PX : below < innerHeight / 2 ? below : 8}px`,
  };
  return (
    <>
      <p class="unseen" role="status">
        {cursor.byKeyboard &&
          `${t(`review_${state}`)}. ${model.reasonFor(cursor.id)}. ${action}. ${block.text.slice(0, SPOKEN_CHARS)}`}
      </p>
      <div class={`ring ${state}`} style={box} />
      <div class={`tip ${state}`} style={tip} aria-hidden="true">
        <p>
          <b>{t(`review_${state}`)}</b> {model.reasonFor(cursor.id)}
        </p>
        <p class="hint">{wider ? `${action} · ${wider}` : action}</p>
      </div>
    </>
  );
}

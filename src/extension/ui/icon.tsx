import type { ComponentChildren } from 'preact';
import { icons } from './icons.ts';

/** These point along the line of text, and are mirrored with it. */
const DIRECTED = [icons.back, icons.undo];

/** `path` is one of `icons`, or any stroked path on the same grid. */
export function Icon({ path, size = 16 }: { path: string; size?: number }): ComponentChildren {
  return (
    <svg
      class={DIRECTED.includes(path) ? 'icon directed' : 'icon'}
      width={size}
      height={size}
      viewBox="0 0 16 16"
      aria-hidden="true"
    >
      <path
        d={path}
        fill="none"
        stroke="currentColor"
        stroke-width="1.4"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}

/** Drawn inline, because web pages may not load the extension's files. */
export function Logo({ size }: { size: number }): ComponentChildren {
  return (
    <svg class="icon" width={size} height={size} viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx="7.5" fill="#1c6b4f" />
      <path d="M7.5 8h17M11 14h10" stroke="#fff" stroke-width="3.4" stroke-linecap="round" />
      <path d="M16 18.2c4.7 3 4.7 7 0 10.2-4.7-3.2-4.7-7.2 0-10.2Z" fill="#ffcb47" />
    </svg>
  );
}

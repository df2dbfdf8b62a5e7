import type { Table } from './flow.ts';
import type { Line } from './lines.ts';

/** Lines that make one block. */
export interface TextPart {
  kind: 'paragraph' | 'heading' | 'term' | 'code';
  lines: Line[];
  /** The lines that start after a break which the author made. */
  broken?: Set<Line>;
  level?: number;
}

export type Part = TextPart | { kind: 'table'; table: Table };

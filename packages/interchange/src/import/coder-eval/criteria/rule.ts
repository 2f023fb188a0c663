import { z } from '@bench/core/spi';
import type { Draft } from '../draft/draft.js';
import { insidePath } from '../draft/workspace.js';

/** An evaluator that stands for a criterion, or for `share` of its score. */
export interface Check {
  name: string;
  params: Record<string, unknown>;
  threshold?: number;
  share?: number;
}

export type Row = Readonly<Record<string, string>>;

/** What the criteria of one task share. */
export interface Grading {
  draft: Draft;
  hasSolution: boolean;
  /** The reference, where it is a single text. */
  referenceText?: string;
  /** The workspace has a Python virtual environment. */
  hasVenv: boolean;
}

export interface Criterion extends Grading {
  /** Its keys, less those that every criterion has. */
  keys: Record<string, unknown>;
  at: string;
  threshold: number;
  row?: Row;
}

export type Rule = (criterion: Criterion) => Check[];

export function rule<Shape extends z.ZodRawShape>(
  shape: Shape,
  translate: (keys: z.output<z.ZodObject<Shape, z.core.$strict>>, criterion: Criterion) => Check[],
): Rule {
  const schema = z.strictObject(shape);
  return (criterion) => translate(criterion.draft.read(schema, criterion.keys, criterion.at, 'differs'), criterion);
}

export const filePath = insidePath.refine((path) => !/[*?]/.test(path), 'is a glob, and bench takes one path');

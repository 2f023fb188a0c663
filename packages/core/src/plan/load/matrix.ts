import { isDeepStrictEqual } from 'node:util';
import type { WrittenMatrix } from '../../spec/schema/experiment.js';
import { armShape, overrideSchema } from '../../spec/schema/layer.js';
import type { KeyPath, Mapping } from '../../system/data/key-path.js';
import { excessOf } from '../../system/data/size.js';
import type { Problem } from '../../system/errors.js';
import { suggest } from '../../system/text/suggest.js';
import { settingLayer, settingPathOf } from './defines.js';
import type { CheckedDocument } from './document.js';
import type { Layer } from './layer.js';

/** In `exclude` and in reports, the key that stands for the experiment's `arms`. */
export const ARM_FACTOR = 'arm';

/** The most arms that a matrix may make, before `exclude`. */
export const MAX_CELLS = 1000;

/** A setting with the values that it takes. */
export interface Factor {
  key: string;
  /** It comes from a flag, which overrides every file. */
  isFlag?: boolean;
  levels: { value: unknown; layers: Layer[] }[];
}

export interface WrittenFactors {
  factors: Factor[];
  /** Each entry leaves out the arms that have all of its values. */
  exclude: Mapping[];
  place?: Pick<Problem, 'file' | 'line' | 'layer'>;
}

type Fault = (path: KeyPath, message: string, fix?: string) => void;

/** @param arms the ids of the experiment's own arms */
export function loadMatrix(
  document: CheckedDocument<unknown>,
  { exclude = [], ...written }: WrittenMatrix,
  arms: readonly string[] | undefined,
  problems: Problem[],
): WrittenFactors {
  const { file, dir } = document;
  const lineAt = (path: KeyPath) => document.lineOf?.(['matrix', ...path]);
  const fault: Fault = (path, message, fix) => {
    const key = ['matrix', ...path.slice(0, 1)].join('.');
    problems.push({ kind: 'invalid', file, line: lineAt(path), key, layer: 'experiment', message, fix });
  };
  const isDamaged = document.damaged.some(([key]) => key === 'matrix' || key === 'arms');
  if (Object.keys(written).length === 0 && !isDamaged)
    fault([], 'has no setting', 'add one, as in agent.model: [a, b]');

  const factors = Object.entries(written).flatMap(([key, values]): Factor[] => {
    const path = settingPathOf(key);
    const [top = ''] = path ?? [];
    if (!path || excessOf({ depth: path.length }))
      fault([key], 'does not name a setting', 'write a path such as agent.model');
    else if (top in overrideSchema.shape && !(top in armShape))
      fault([key], 'cannot vary, since arms with different thresholds could not be compared', 'set it in defaults');
    else if (values.length > MAX_CELLS) fault([key], `has more than the limit of ${MAX_CELLS} values`);
    else {
      const levels = values.map((value, index) => {
        const line = lineAt([key, index]);
        const source = { file, lineOf: line === undefined ? undefined : () => line };
        return { value, layers: settingLayer('matrix', path, value, dir, problems, source) };
      });
      return [{ key, levels }];
    }
    return [];
  });
  if (!isDamaged) checkExclude(exclude, { ...written, ...(arms && { [ARM_FACTOR]: arms }) }, fault);
  return { factors, exclude, place: { file, line: lineAt([]), layer: 'experiment' } };
}

/** An entry that matches nothing would run, and pay for, the arms that it was meant to leave out. */
function checkExclude(exclude: readonly Mapping[], known: Record<string, readonly unknown[]>, fault: Fault): void {
  const shown = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  exclude.forEach((entry, index) => {
    if (Object.keys(entry).length === 0) fault(['exclude', index], 'has an empty entry', 'remove it');
    for (const [key, value] of Object.entries(entry)) {
      const at = ['exclude', index, key];
      const values = Object.hasOwn(known, key) ? known[key] : undefined;
      if (!values) fault(at, `"${key}" is not in the matrix`, suggest(key, Object.keys(known)));
      else if (!values.some((one) => isDeepStrictEqual(one, value)))
        fault(at, `${key} has no value "${shown(value)}"`, suggest(shown(value), values.map(shown)));
    }
  });
}

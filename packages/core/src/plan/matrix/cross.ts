import { isDeepStrictEqual } from 'node:util';
import type { Matrix } from '../../records/store/run.js';
import { leafPaths, type Mapping, overlap } from '../../system/data/key-path.js';
import type { Problem } from '../../system/errors.js';
import { grouped } from '../../system/text/figures.js';
import { type Arm, DEFAULT_ARM } from '../load/experiment.js';
import type { Layer } from '../load/layer.js';
import { ARM_FACTOR, type Factor, MAX_CELLS, type WrittenFactors } from '../load/matrix.js';
import { armId, levelNames } from './names.js';

interface Level {
  key: string;
  name: string;
  value: unknown;
  layers: Layer[];
}

/**
 * One arm for each combination of the experiment's arms and the factors' values, less those that are excluded.
 * @param redact keeps a secret in a value out of its name
 */
export function crossArms(
  arms: readonly Arm[],
  { factors, exclude, place }: WrittenFactors,
  redact: (text: string) => string,
  problems: Problem[],
): { arms: readonly Arm[]; matrix?: Matrix } {
  if (factors.length === 0 || arms.length === 0) return { arms };
  const refuse = (message: string, fix: string): { arms: Arm[] } => {
    problems.push({ kind: 'invalid', ...place, key: 'matrix', message, fix });
    return { arms: [] };
  };
  const size = factors.reduce((product, { levels }) => product * levels.length, arms.length);
  if (size > MAX_CELLS) {
    const count = Number.isSafeInteger(size) ? grouped(size) : 'too many';
    return refuse(`makes ${count} arms, and the limit is ${grouped(MAX_CELLS)}`, 'vary fewer settings or values');
  }

  const own = arms.map(({ id, layers }): Level => ({ key: ARM_FACTOR, name: id, value: id, layers }));
  const axes = [...(arms[0] === DEFAULT_ARM ? [] : [own]), ...factors.map((factor) => levelsOf(factor, redact))];
  for (const levels of axes) {
    const twice = levels.find(({ name }, index) => levels.findIndex((other) => other.name === name) < index);
    if (twice) return refuse(`${twice.key} has the value ${redact(JSON.stringify(twice.value))} twice`, 'give it once');
  }
  const excluded = exclude.map((entry) => matcherOf(entry, axes.flat()));
  const cells = axes
    .reduce<Level[][]>((made, levels) => made.flatMap((cell) => levels.map((level) => [...cell, level])), [[]])
    .filter((cell) => !excluded.some((matches) => matches(cell)))
    .map((cell) => ({ cell, names: cell.map(({ name }) => name) }));
  if (cells.length === 0) return refuse('has no arm that exclude leaves in', 'exclude less');
  return {
    arms: cells.map(({ cell, names }) => ({ id: armId(names), layers: cell.flatMap(({ layers }) => layers) })),
    matrix: {
      factors: axes.map((levels) => ({ key: levels[0]?.key ?? '', levels: levels.map(({ name }) => name) })),
      cells: Object.fromEntries(cells.map(({ names }) => [armId(names), names])),
    },
  };
}

function levelsOf({ key, levels }: Factor, redact: (text: string) => string): Level[] {
  const values = levels.map(({ value }) => value);
  const names = levelNames(key, values, redact);
  return levels.map((level, index) => ({ ...level, key, name: names[index] ?? '' }));
}

function matcherOf(entry: Mapping, levels: readonly Level[]): (cell: readonly Level[]) => boolean {
  const wanted = Object.entries(entry).map(([key, value]) =>
    levels.find((level) => level.key === key && isDeepStrictEqual(level.value, value)),
  );
  return (cell) => wanted.length > 0 && wanted.every((level) => level && cell.includes(level));
}

/**
 * Refuses a factor whose setting something else also sets, since its arms would not be what their names say.
 * A flag may override an arm, as a single flag does.
 */
export function checkFactorsApply(
  factors: readonly Factor[],
  { arms, overrides }: { arms: readonly Arm[]; overrides: readonly Layer[] },
  problems: Problem[],
): void {
  const layersOf = ({ levels }: Factor): Layer[] => levels.flatMap(({ layers }) => layers);
  const settersAmong = (layers: readonly Layer[], name?: string) => {
    const setters = layers.flatMap((layer) =>
      leafPaths(layer.values).map((path) => ({ path, layer, name: name ?? layer.name })),
    );
    return [...new Map(setters.map((setter) => [setter.path.join('\0'), setter])).values()];
  };
  const ofArms = settersAmong(arms.flatMap(({ layers }) => layers));
  const rivals = settersAmong(overrides);
  for (const factor of factors) {
    const own = settersAmong(layersOf(factor), factor.isFlag ? undefined : `the matrix's ${factor.key}`);
    const others = [...rivals, ...(factor.isFlag ? [] : ofArms)];
    for (const { path, layer } of own) {
      const rival = others.find((other) => overlap(path, other.path));
      if (!rival) continue;
      problems.push({
        kind: 'invalid',
        file: layer.file,
        line: layer.lineOf?.(path),
        layer: layer.name,
        key: path.join('.'),
        message: `varies from arm to arm, and ${rival.name} sets it too`,
        fix: 'set it in one of the two places',
      });
    }
    rivals.push(...own);
  }
}

import { isMapping, type KeyPath, leafPaths, type Mapping, valueAt } from '../../system/data/key-path.js';
import type { Layer, Origin } from '../load/layer.js';

/** A layer that sets the first key also unsets its neighbour, which belonged to the value that is replaced. */
const ALSO_REPLACES = new Map([
  ['workspace.template', 'git'],
  ['workspace.git', 'template'],
  ['prepare.run', 'cache_key'],
  ['agent.system_prompt', 'system_prompt_file'],
  ['agent.system_prompt_file', 'system_prompt'],
]);

/** Later wins. Mappings merge, lists and scalars replace, and `null` unsets. */
export function mergeValues(layers: readonly Mapping[]): Mapping {
  return layers.reduce((lower, upper) => mergeTwo(lower, upper, ''), {});
}

function mergeTwo(lower: Mapping, upper: Mapping, prefix: string): Mapping {
  const merged = new Map(Object.entries(lower));
  for (const [key, value] of Object.entries(upper)) {
    if (value === undefined) continue;
    const other = ALSO_REPLACES.get(prefix + key);
    if (other && !upper[other] && (value !== null || prefix === 'agent.')) merged.delete(other);
    const below = merged.get(key);
    if (value === null) merged.delete(key);
    else merged.set(key, isMapping(value) ? mergeTwo(isMapping(below) ? below : {}, value, `${prefix}${key}.`) : value);
  }
  return Object.fromEntries(merged);
}

/** Merges what the layers set under the keys of a schema's shape. */
export function mergeKeys(layers: readonly Layer[], shape: object): Mapping {
  return mergeValues(
    layers.map(({ values }) => Object.fromEntries(Object.entries(values).filter(([key]) => key in shape))),
  );
}

/** Leaves out each `by_harness` entry for another harness than the final one. */
export function applicableLayers(layers: readonly Layer[]): Layer[] {
  const harness = valueAt(mergeValues(layers.filter((layer) => !layer.harness).map(({ values }) => values)), [
    'agent',
    'harness',
  ]);
  return layers.filter((layer) => !layer.harness || layer.harness === harness);
}

/** The last layer that set this key or, when none did, the nearest key above it. */
export function setterOf(layers: readonly Layer[], path: KeyPath): Layer | undefined {
  const setter = layers.findLast(({ values }) => valueAt(values, path) !== undefined);
  return setter ?? (path.length > 0 ? setterOf(layers, path.slice(0, -1)) : undefined);
}

export function originOf(layers: readonly Layer[], path: KeyPath): Origin | undefined {
  const setter = setterOf(layers, path);
  return setter && { layer: setter.name, file: setter.file, line: setter.lineOf?.(path) };
}

/** By dotted key, for each value of the merged layers. */
export function originsOf(layers: readonly Layer[], merged: Mapping): Record<string, Origin> {
  return Object.fromEntries(
    leafPaths(merged).flatMap((path) => {
      const origin = originOf(layers, path);
      return origin ? [[path.join('.'), origin]] : [];
    }),
  );
}

import type { Defaults } from '../../spec/schema/layer.js';
import type { KeyPath, Mapping } from '../../system/data/key-path.js';
import type { CheckedDocument } from './document.js';

/** The settings from one source, such as a task file, an arm or a flag. */
export interface Layer {
  /** How messages name the layer. */
  name: string;
  values: Mapping;
  /** What its relative paths start from. */
  dir: string;
  /** It applies only when this is the final harness. */
  harness?: string;
  file?: string;
  lineOf?(path: KeyPath): number | undefined;
  /** Keys whose faults are reported already. */
  damaged?: readonly KeyPath[];
}

/** The layer of the values that stand at `base` in a document. */
export function layerAt(document: CheckedDocument<unknown>, base: KeyPath, name: string, values: Mapping): Layer {
  return {
    name,
    values,
    dir: document.dir,
    file: document.file,
    lineOf: (path) => document.lineOf?.([...base, ...path]),
    damaged: document.damaged
      .filter((path) => base.every((key, index) => index >= path.length || path[index] === key))
      .map((path) => path.slice(base.length)),
  };
}

/** A document's `defaults`, then each entry of their `by_harness`. */
export function defaultsLayers(document: CheckedDocument<{ defaults?: Defaults }>, name: string): Layer[] {
  const { agent, ...rest } = document.value.defaults ?? {};
  const { by_harness = {}, ...common } = agent ?? {};
  const layer = layerAt(document, ['defaults'], name, { ...rest, agent: agent && common });
  const conditional = Object.entries(by_harness).map(
    ([harness, settings]): Layer => ({
      ...layer,
      name: `${name} (by_harness.${harness})`,
      values: { agent: settings },
      harness,
      lineOf: (path) => layer.lineOf?.(['agent', 'by_harness', harness, ...path.slice(1)]),
      damaged: layer.damaged?.flatMap(([, group, owner, ...path]) =>
        group === 'by_harness' && owner === harness ? [['agent', ...path]] : [],
      ),
    }),
  );
  return [layer, ...conditional];
}

/** Where a value was set. */
export interface Origin {
  /** In words, such as `experiment defaults (by_harness.NAME)` or `arm bare`. */
  layer: string;
  file?: string;
  line?: number;
}

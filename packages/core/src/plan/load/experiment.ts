import { dirname } from 'node:path';
import { experimentSchema } from '../../spec/schema/experiment.js';
import { type KeyPath, valueAt } from '../../system/data/key-path.js';
import { readYaml } from '../../system/data/yaml.js';
import type { Problem } from '../../system/errors.js';
import type { SearchRoot } from './discover.js';
import { checkDocument } from './document.js';
import { defaultsLayers, type Layer, layerAt } from './layer.js';
import { loadMatrix, type WrittenFactors } from './matrix.js';

export interface Arm {
  id: string;
  layers: Layer[];
}

export const DEFAULT_ARM: Arm = { id: 'default', layers: [] };

export interface Experiment {
  id?: string;
  trials?: number;
  roots?: SearchRoot[];
  defaults: Layer[];
  arms: Arm[];
  matrix?: WrittenFactors;
}

const lenient = experimentSchema.partial();

function layerOf([key, index]: KeyPath, data: unknown): string {
  if (key === 'defaults') return 'experiment defaults';
  const id = key === 'arms' && index !== undefined && valueAt(data, [key, index, 'id']);
  return typeof id === 'string' ? `arm ${id}` : 'experiment';
}

export function loadExperiment(file: string, problems: Problem[]): Experiment | undefined {
  const source = readYaml(file, problems);
  const document =
    source && checkDocument(source, dirname(file), { schema: experimentSchema, lenient, layerOf }, problems);
  if (!document) return undefined;
  const { id, trials, tasks, arms, matrix } = document.value;
  const lost = (key: string): boolean => document.damaged.some((path) => path.length === 1 && path[0] === key);
  const place = (path: KeyPath, key: string) => ({ file, line: document.lineOf?.(path), key, layer: 'experiment' });
  // Arms name folders, and some file systems ignore letter case.
  const names = arms?.map((arm) => arm.id.toLowerCase()) ?? [];
  names.forEach((name, index) => {
    const first = names.indexOf(name);
    if (first === index) return;
    problems.push({
      kind: 'invalid',
      ...place(['arms', index, 'id'], `arms[${index}].id`),
      message: `"${arms?.[index]?.id}" is a duplicate of the arm at line ${document.lineOf?.(['arms', first, 'id'])}`,
      fix: 'give each arm its own id',
    });
  });
  return {
    id,
    trials,
    roots: lost('tasks')
      ? []
      : tasks?.map((path, index) => ({ path, dir: document.dir, place: place(['tasks', index], 'tasks') })),
    defaults: defaultsLayers(document, 'experiment defaults'),
    arms:
      arms?.map(({ id, description, ...values }, index) => ({
        id,
        layers: [layerAt(document, ['arms', index], `arm ${id}`, values)],
      })) ?? (lost('arms') ? [] : [DEFAULT_ARM]),
    matrix:
      matrix &&
      loadMatrix(
        document,
        matrix,
        arms?.map(({ id }) => id),
        problems,
      ),
  };
}

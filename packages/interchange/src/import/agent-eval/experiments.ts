import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isStringLiteral, type Node, type ObjectExpression } from '@babel/types';
import type { Note } from '../../conversion/conversion.js';
import { nodePathsIn } from '../script-source.js';
import { filesIn, textOf, Unimportable } from '../source-folder.js';

/** What a project's experiments add to each of its evals. */
export interface ExperimentRules {
  /** The npm scripts that every experiment requires of every eval. */
  scripts: string[];
  notes: Note[];
}

const HOOKS = { setup: 'prepares the workspace', editPrompt: 'changes the prompt' };

/** Experiments are code. They are read, and never run. */
export function readExperiments(project: string): ExperimentRules {
  const folder = join(project, 'experiments');
  const names = existsSync(folder) ? filesIn(folder, (name) => name.startsWith('.') || name === 'node_modules') : [];
  const experiments = names
    .filter((name) => /(?<!\.d)\.[cm]?[jt]s$/.test(name))
    .map((name) => ({ path: `experiments/${name}`, settings: settingsOf(project, `experiments/${name}`) }));
  const required = experiments.map(({ settings }) => {
    const evals = settings?.get('evals');
    return !evals || isStringLiteral(evals, { value: '*' }) ? (stringsOf(settings?.get('scripts')) ?? []) : [];
  });
  const scripts = (required[0] ?? []).filter((script) => required.every((list) => list.includes(script)));
  const notes = experiments.flatMap(({ path, settings }) =>
    lossesOf(settings, scripts).map((loss) => ({ message: `${path} ${loss}`, grading: true })),
  );
  return { scripts, notes };
}

function lossesOf(settings: Map<string, Node> | undefined, carried: readonly string[]): string[] {
  if (!settings) return ['cannot be read without running it, so any scripts or setup that it has are not carried'];
  const scripts = settings.has('scripts') ? stringsOf(settings.get('scripts')) : [];
  const validation = settings.get('validation');
  return [
    ...(scripts ? [] : ['computes the scripts that must pass, so they are not run']),
    ...(scripts ?? [])
      .filter((script) => !carried.includes(script))
      .map((script) => `requires "npm run ${script}", which is not run, since not all experiments do so for all evals`),
    ...Object.entries(HOOKS)
      .filter(([key]) => settings.has(key))
      .map(([key, effect]) => `${effect} in ${key}(), which is not called`),
    ...(validation && !isStringLiteral(validation, { value: 'vitest' })
      ? ['may turn the EVAL file off with validation, but it is always run']
      : []),
  ];
}

/** The properties of the file's one object that names an agent, when all of them are written out. */
function settingsOf(project: string, path: string): Map<string, Node> | undefined {
  try {
    const objects = nodePathsIn(path, textOf(project, path)).filter(
      ({ node }) => node.type === 'ObjectExpression' && propertiesOf(node).has('agent'),
    );
    // The judge's settings name an agent too.
    const [outer, ...others] = objects.filter(({ ancestors }) => !objects.some(({ node }) => ancestors.includes(node)));
    if (outer?.node.type !== 'ObjectExpression' || others.length > 0) return undefined;
    const settings = propertiesOf(outer.node);
    return settings.size === outer.node.properties.length ? settings : undefined;
  } catch (error) {
    if (error instanceof Unimportable) return undefined;
    throw error;
  }
}

function propertiesOf({ properties }: ObjectExpression): Map<string, Node> {
  const found = new Map<string, Node>();
  for (const property of properties) {
    if (property.type === 'SpreadElement' || property.computed) continue;
    const { key } = property;
    const value = property.type === 'ObjectProperty' ? property.value : property;
    if (key.type === 'Identifier') found.set(key.name, value);
    if (key.type === 'StringLiteral') found.set(key.value, value);
  }
  return found;
}

function stringsOf(node: Node | undefined): string[] | undefined {
  if (node?.type !== 'ArrayExpression') return undefined;
  const strings = node.elements.flatMap((element) => (isStringLiteral(element) ? element.value : []));
  return strings.length === node.elements.length ? strings : undefined;
}

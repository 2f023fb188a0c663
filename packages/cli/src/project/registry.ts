import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createRegistry, type Project, type Registry } from '@bench/core/plan';
import type { Harness, Plugin } from '@bench/core/spi';
import { BenchError, messageOf, PluginError, suggest } from '@bench/core/system';
import { createJudge } from '@bench/judge';
import neo4j from '@bench/neo4j';
import { builtInPlugins } from './plugins.js';

/** The built-in plugins, and those that the project names. */
export async function loadRegistry(project: Project): Promise<Registry> {
  const named = await Promise.all(project.settings.plugins.map((name) => importPlugin(name, project.dir)));
  return createRegistry([...builtInPlugins, createJudge(project.settings.judge), neo4j, ...named]);
}

/** The harnesses with these names, or all of them when no name is given. */
export function harnessesNamed({ harnesses }: Registry, names: readonly string[] = []): Harness[] {
  if (names.length === 0) return [...harnesses.values()];
  return [...new Set(names)].map((name) => {
    const harness = harnesses.get(name);
    if (!harness) throw new BenchError(`"${name}" is not a known harness: ${suggest(name, harnesses.keys())}`);
    return harness;
  });
}

async function importPlugin(name: string, projectDir: string): Promise<Plugin> {
  let module: { default?: Plugin };
  try {
    module = await import(await locate(name, projectDir));
  } catch (cause) {
    throw new PluginError(name, `cannot be loaded: ${messageOf(cause)}`, { cause });
  }
  if (!module.default?.name) throw new PluginError(name, 'has no default export with a name and a spiVersion');
  return module.default;
}

/** A package is looked for from the project, not from wherever bench is installed. */
async function locate(name: string, projectDir: string): Promise<string> {
  if (isAbsolute(name)) return pathToFileURL(name).href;
  const packages = await import('import-meta-resolve');
  return packages.resolve(name, pathToFileURL(join(projectDir, 'bench.yaml')).href);
}

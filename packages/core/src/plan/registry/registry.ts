import { z } from 'zod';
import { builtInPlugin } from '../../builtin/plugin.js';
import { type Contract, contractSchema, EMPTY_CONTRACT } from '../../spec/contract/contract.js';
import { CANONICAL_TOOL_NAMES } from '../../spec/contract/tools.js';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import type { Harness } from '../../spec/spi/harness.js';
import type { HistorySink } from '../../spec/spi/history.js';
import type { MockDialect } from '../../spec/spi/mock.js';
import { type Plugin, SPI_VERSION } from '../../spec/spi/plugin.js';
import type { Sandbox } from '../../spec/spi/sandbox.js';
import type { SimulatedUser } from '../../spec/spi/user.js';
import { BenchError, PluginError } from '../../system/errors.js';

/** What the plugins of one run provide, by name. */
export interface Registry {
  readonly harnesses: ReadonlyMap<string, Harness>;
  readonly evaluators: ReadonlyMap<string, Evaluator>;
  readonly sandboxes: ReadonlyMap<string, Sandbox>;
  readonly historySinks: ReadonlyMap<string, HistorySink>;
  readonly simulatedUser: SimulatedUser | undefined;
  /** The name of the plugin that brought a harness. */
  pluginOf(harness: string): string | undefined;
}

/**
 * Registers the built-in evaluators and sandboxes, and the given plugins.
 * @throws PluginError naming the plugin that is malformed, or that brings a name which is taken
 */
export function createRegistry(plugins: readonly Plugin[]): Registry {
  const all = [builtInPlugin, ...plugins];
  all.forEach(checkPlugin);
  return {
    harnesses: collect(all, 'harness', (plugin) => plugin.harnesses, harnessFault),
    evaluators: collect(all, 'evaluator', (plugin) => plugin.evaluators, evaluatorFault),
    sandboxes: collect(all, 'sandbox', (plugin) => plugin.sandboxes, sandboxFault),
    historySinks: collect(all, 'history sink', (plugin) => plugin.historySinks, sinkFault),
    simulatedUser: all.findLast((plugin) => plugin.simulatedUser)?.simulatedUser,
    pluginOf: (name) => all.find(({ harnesses }) => harnesses?.some((harness) => harness.name === name))?.name,
  };
}

export function harnessOf(registry: Registry, task: { agent: { harness: string } }): Harness {
  return registered(registry.harnesses, task.agent.harness);
}

/** A harness's contract with every field filled in. With `options`, the contract that applies under them. */
export function contractOf(harness: Harness, options?: unknown): Contract {
  const declared = (options !== undefined && harness.contractFor?.(options)) || harness.contract;
  const cells = Object.entries(declared).filter(([, value]) => value !== undefined);
  return { ...EMPTY_CONTRACT, ...Object.fromEntries(cells) };
}

/** How the scripted model talks to a harness under these options, if it can. */
export function dialectOf(harness: Harness, options: unknown): MockDialect | undefined {
  return harness.mock ?? (options === undefined ? undefined : harness.mockFor?.(options));
}

export function evaluatorOf(registry: Registry, evaluation: { name: string }): Evaluator {
  return registered(registry.evaluators, evaluation.name);
}

export function sandboxOf(registry: Registry, name: string): Sandbox {
  return registered(registry.sandboxes, name);
}

function registered<Part>(parts: ReadonlyMap<string, Part>, name: string): Part {
  const part = parts.get(name);
  if (!part) throw new BenchError(`No plugin brings "${name}"`);
  return part;
}

// Plugins may be plain JavaScript, so nothing that their types promise is taken on trust.
function checkPlugin(plugin: Plugin, position: number): void {
  if (typeof plugin?.name !== 'string') throw new PluginError(`number ${position}`, 'is not an object with a name');
  if (plugin.spiVersion !== SPI_VERSION) {
    const stated =
      plugin.spiVersion === undefined
        ? 'states no spiVersion'
        : `is for SPI version ${JSON.stringify(plugin.spiVersion)}`;
    throw new PluginError(plugin.name, `${stated}, and this bench has SPI version ${SPI_VERSION}`);
  }
}

function collect<Part extends { name: string }>(
  plugins: readonly Plugin[],
  kind: string,
  partsOf: (plugin: Plugin) => readonly Part[] | undefined,
  faultOf: (part: Part) => string | undefined,
): Map<string, Part> {
  const parts = new Map<string, Part>();
  const owners = new Map<string, string>();
  for (const plugin of plugins) {
    for (const part of partsOf(plugin) ?? []) {
      if (typeof part?.name !== 'string' || !part.name) throw new PluginError(plugin.name, `has a nameless ${kind}`);
      const owner = owners.get(part.name);
      const fault = owner ? `is a duplicate: plugin "${owner}" has that name already` : faultOf(part);
      if (fault) throw new PluginError(plugin.name, `cannot be registered: its ${kind} "${part.name}" ${fault}`);
      parts.set(part.name, part);
      owners.set(part.name, plugin.name);
    }
  }
  return parts;
}

function harnessFault(harness: Harness): string | undefined {
  if (!harness.contract) return 'has no contract';
  const contract = contractSchema.safeParse(harness.contract);
  if (!contract.success) return `has an invalid contract:\n${z.prettifyError(contract.error)}`;
  const unmapped = CANONICAL_TOOL_NAMES.filter((name) => !Array.isArray(harness.tools?.[name]));
  if (unmapped.length > 0) return `has a tool map that misses ${unmapped.join(', ')}; write [] for a tool it lacks`;
  if (String(harness.tools.Task) !== String(harness.tools.Agent)) return 'maps Task and Agent, one tool, differently';
  if (!isStrict(harness.options)) return 'has an options schema that is not strict; use z.strictObject';
  return missingMethod(harness, ['program', 'launch']);
}

function evaluatorFault(evaluator: Evaluator): string | undefined {
  if (!isStrict(evaluator.params)) return 'has a params schema that is not strict; use z.strictObject';
  return missingMethod(evaluator, ['evaluate']);
}

function sandboxFault(sandbox: Sandbox): string | undefined {
  if (sandbox.name === 'auto') return 'has the name that leaves the choice to bench';
  if (!isStrict(sandbox.options)) return 'has an options schema that is not strict; use z.strictObject';
  return missingMethod(sandbox, ['prepare']);
}

function sinkFault(sink: HistorySink): string | undefined {
  if (!isStrict(sink.options)) return 'has an options schema that is not strict; use z.strictObject';
  return missingMethod(sink, ['write']);
}

function missingMethod<Part>(part: Part, methods: (keyof Part & string)[]): string | undefined {
  const missing = methods.find((method) => typeof part[method] !== 'function');
  return missing && `has no ${missing} function`;
}

function isStrict(schema: z.ZodType): boolean {
  return schema instanceof z.ZodObject && schema.def.catchall instanceof z.ZodNever;
}

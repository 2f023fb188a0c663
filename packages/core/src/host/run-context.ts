import { Outbound } from '@bench/gateway';
import { harnessOf, type Registry } from '../plan/registry/registry.js';
import type { ResolvedTask } from '../plan/settings/resolved.js';
import type { Withholding } from '../plan/withheld.js';
import { Redactor, type Secret } from '../records/secrets/redactor.js';
import type { ScriptedModel } from '../spec/spi/mock.js';
import type { ModelPrice } from '../spec/spi/usage.js';
import { cached } from '../system/data/cached.js';
import { type Problem, resolutionError } from '../system/errors.js';
import type { Environment } from '../system/processes/program.js';
import { evaluatorModelsOf, secretsOf } from './keys.js';
import { costAt, loadPricing, type Pricing, unpricedBudgets } from './pricing.js';
import { enclosingRepository, type RepositoryState, repositoryState } from './repository.js';
import type { ServerChoice } from './servers/address.js';
export interface RunSettings {
  tasks: readonly ResolvedTask[];
  registry: Registry;
  env: Environment;
  prices: Record<string, ModelPrice>;
  /** Where runs are stored, which a sandbox hides. */
  resultsDir?: string;
  /** Hidden too, since it holds verdicts and snapshot diffs. */
  historyDir?: string;
  keepWorkspaces?: boolean;
  server?: ServerChoice;
  mockLlm?: ScriptedModel;
  /** The run whose recorded replies are served in place of any model's. */
  replay?: { runId: string; runDir: string };
  /** Further secrets to redact, besides the keys that the tasks name. */
  secrets?: readonly Secret[];
  taskCopy?: TaskCopy;
  /** Tells the user of slow work that a trial waits for, such as `prepare` or the build of an image. */
  onProgress?(message: string): void;
}

/** Given when the tasks' files are a temporary copy. Results then name the originals, and no baseline is saved. */
interface TaskCopy {
  dir: string;
  /** Replaces the copy's paths in a text with the original ones. */
  original(text: string): string;
  /** The checkout that holds the original files. */
  repository: RepositoryState;
  /** The paths that the original project's other tasks hide from agents. */
  withheld: ReadonlyMap<string, Withholding>;
}

/** What scheduling and recording a run needs. Running a trial needs a `Host` as well. */
export interface RunContext extends RunSettings {
  pricing: Pricing;
  /** The way to providers and allowed hosts. Trials share its connections. */
  outbound: Outbound;
  redactor: Redactor;
  /** The state of the git repository that holds a folder. */
  repository(dir: string): Promise<RepositoryState>;
}

/**
 * Builds the run's context. Unlike `prepareHost`, it checks nothing about this machine.
 * @param otherProblems are reported together with its own
 * @throws TaskResolutionError for a `max_usd` on a model that has no price
 */
export async function prepareRunContext(settings: RunSettings, otherProblems: Problem[] = []): Promise<RunContext> {
  const { tasks, registry, env, taskCopy } = settings;
  const pricing = await pricingFor(settings);
  const problems = [...otherProblems, ...unpricedBudgets(tasks, registry, pricing)];
  if (problems.length > 0) throw resolutionError(problems);
  const repositories = new Map<string, Promise<RepositoryState>>();
  const ownFolders = [settings.resultsDir, settings.historyDir].flatMap((folder) => folder ?? []);
  return {
    ...settings,
    pricing,
    outbound: new Outbound(env),
    redactor: new Redactor([...secretsOf(tasks, registry, env), ...(settings.secrets ?? [])]),
    async repository(dir) {
      if (taskCopy) return taskCopy.repository;
      const root = enclosingRepository(dir);
      return root ? cached(repositories, root, () => repositoryState(root, ownFolders)) : null;
    },
  };
}

async function pricingFor({ tasks, mockLlm, registry, prices }: RunSettings): Promise<Pricing> {
  if (mockLlm) return (usage, _models, only) => (only ? null : costAt(mockLlm.price, usage));
  // The list prices take a while to load, and a harness without a decoder has no tokens to price.
  const hasTokens = (task: ResolvedTask): boolean =>
    Boolean(harnessOf(registry, task).decoder ?? harnessOf(registry, task).mock) ||
    evaluatorModelsOf(task, registry).length > 0;
  return tasks.some(hasTokens) ? loadPricing(prices) : () => null;
}

// Reading a project and resolving its tasks, for bench's own packages. This is not a public interface.

export { fingerprintOf } from '../plan/fingerprint.js';
export type { Origin } from '../plan/load/layer.js';
export { loadProject, type Project } from '../plan/load/project.js';
export { type Plan, type PlanRequest, resolvePlan } from '../plan/plan.js';
export { recheckTask } from '../plan/recheck.js';
export { contractOf, createRegistry, dialectOf, harnessOf, type Registry } from '../plan/registry/registry.js';
export { pathsAfter } from '../plan/scope/files.js';
export { mergeValues } from '../plan/scope/merge.js';
export { mergeProblems } from '../plan/scope/problems.js';
export { listTasks } from '../plan/selection.js';
export { evaluationsOf } from '../plan/settings/evaluation.js';
export type { ResolvedGit } from '../plan/settings/git.js';
export { pathsOf } from '../plan/settings/mcp.js';
export { type ResolvedEvaluation, type ResolvedTask, withHops } from '../plan/settings/resolved.js';
export { containerOf } from '../plan/settings/sandbox.js';
export { type ConfiguredSink, resolveSinks } from '../plan/sinks.js';
export { resolveTask } from '../plan/task.js';
export { unreadFiles } from '../plan/unread-files.js';
export { planWarnings } from '../plan/warnings.js';
export { type Withholding, withheldPaths } from '../plan/withheld.js';
export { type Contract, PERMISSION_MODES } from '../spec/contract/contract.js';
export {
  CANONICAL_TOOL_NAMES,
  canonicalTool,
  isCanonicalTool,
  nativeTools,
  withoutAlias,
} from '../spec/contract/tools.js';
export { REGISTRIES, REGISTRY_HOSTS } from '../spec/schema/network.js';
export { BUILT_IN_PLACEHOLDERS } from '../spec/schema/placeholders.js';
export type { TaskInput } from '../spec/schema/task.js';

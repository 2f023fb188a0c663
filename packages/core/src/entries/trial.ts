// Preparing this machine and running trials, for bench's own packages. This is not a public interface.

export { isCode, isTest } from '../builtin/evaluators/command/file-kinds.js';
export { type Host, type HostOptions, prepareHost } from '../host/host.js';
export { removeLeftovers } from '../host/leftovers.js';
export { hasPrice } from '../host/pricing.js';
export type { RepositoryState } from '../host/repository.js';
export { prepareRunContext, type RunContext } from '../host/run-context.js';
export { sandboxObstacle } from '../host/sandbox/prepare.js';
export { fixedUrl } from '../host/servers/address.js';
export { Tally } from '../stages/events/tally.js';
export { COOPERATIVE_GRACE_MS } from '../stages/launch/agent.js';
export { isTransient } from '../stages/model/ledger.js';
export { Meter } from '../stages/model/meter.js';
export { isCi, settleSnapshot } from '../stages/snapshot/compare.js';
export { copyRepository, extractFiles } from '../stages/workspace/git.js';
export type { Charge } from '../trial/attempt/act.js';
export { checkTask, type TaskCheck } from '../trial/check/check-task.js';
export { callsModel } from '../trial/check/dry-grade.js';
export { type ObservedTests, observeTests } from '../trial/check/observe-tests.js';
export { executeTrial, type TrialListener } from '../trial/execute.js';
export type { TrialPlace } from '../trial/lifecycle/lifecycle.js';
export { withModelAccess } from '../trial/model-call.js';
export { preparedFor } from '../trial/prepare/prepared.js';
export { type CachedBuild, clearCache, listCache } from '../trial/prepare/store.js';
export { isRegradable, type Regrading, regradeTrial } from '../trial/regrade/regrade.js';
export { type RunFolder, type SnapshotUpdate, storedRuns, updateBaseline } from '../trial/snapshot-update.js';
export { fillPlaces } from '../trial/standalone/places.js';
export type { GradingSheet } from '../trial/standalone/sheet.js';

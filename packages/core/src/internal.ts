// What the other packages of this repository share. It is no public interface, and changes without notice.

export * from './contract/contract.js';
export * from './contract/tools.js';
export * from './errors.js';
export * from './host/host.js';
export * from './host/program.js';
export { temporaryDirFor, unprivilegedUser } from './host/user.js';
export { COOPERATIVE_GRACE_MS } from './launch/agent.js';
export { leafPaths, valueAt } from './load/key-path.js';
export * from './load/project.js';
export { suggest } from './load/suggest.js';
export * from './records/digest.js';
export * from './records/events.js';
export * from './records/format.js';
export * from './records/log.js';
export * from './records/result.js';
export * from './records/run.js';
export * from './records/store.js';
export * from './records/tokens.js';
export * from './registry/registry.js';
export { mergeValues } from './resolve/merge.js';
export * from './resolve/plan.js';
export * from './resolve/resolved.js';
export { type ListedTask, listTasks, type TaskQuery } from './resolve/selection.js';
export { resolveTask } from './resolve/task.js';
export type { TaskInput } from './schema/task.js';
export * from './trial/execute.js';

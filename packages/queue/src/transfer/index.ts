export { unpackEvidence } from './evidence.js';
export type { PackedTask } from './format.js';
export { assertPackable, type PackedPlan, packPlan } from './pack-plan.js';
export { openTaskRunner, type TaskRunner, type TaskRunnerOptions } from './task-runner.js';

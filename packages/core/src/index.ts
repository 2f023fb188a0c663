/**
 * Runs one trial from a program.
 * @module @bench/core
 */
export type { HarnessContract, PermissionMode } from './contract/contract.js';
export type { CanonicalToolName, ToolNameMap } from './contract/tools.js';
export { CANONICAL_TOOL_NAMES } from './contract/tools.js';
export type { Problem } from './errors.js';
export { BenchError, HarnessContractError, PluginError, TaskResolutionError } from './errors.js';
export type { TrialResult } from './records/result.js';
export type { Registry } from './registry/registry.js';
export { createRegistry } from './registry/registry.js';
export type { TaskInput } from './schema/task.js';
export type { Plugin } from './spi/plugin.js';
export { SPI_VERSION } from './spi/plugin.js';
export type { RunTrialOptions } from './trial/run-trial.js';
export { runTrial } from './trial/run-trial.js';

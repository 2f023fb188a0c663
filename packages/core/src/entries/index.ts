/**
 * Runs one trial, or reads a stored run, from a program.
 * @module @bench/core
 */

export type { Registry } from '../plan/registry/registry.js';
export { createRegistry } from '../plan/registry/registry.js';
export { readRun, type StoredRun, type StoredTrial } from '../records/read-run.js';
export type { DamagedTrial } from '../records/store/rows.js';
export type { RunRecord } from '../records/store/run.js';
export type { Standing } from '../records/store/standing.js';
export type { TrialKey } from '../records/store/store.js';
export type { Contract, HarnessContract, PermissionMode } from '../spec/contract/contract.js';
export type { CanonicalToolName, ToolNameMap } from '../spec/contract/tools.js';
export { CANONICAL_TOOL_NAMES } from '../spec/contract/tools.js';
export type { TaskInput } from '../spec/schema/task.js';
export type { Plugin } from '../spec/spi/plugin.js';
export { SPI_VERSION } from '../spec/spi/plugin.js';
export type { TrialResult } from '../spec/stored/result.js';
export type { Problem } from '../system/errors.js';
export { BenchError, HarnessContractError, PluginError, TaskResolutionError } from '../system/errors.js';
export type { RunTrialOptions } from '../trial/run-trial.js';
export { runTrial } from '../trial/run-trial.js';

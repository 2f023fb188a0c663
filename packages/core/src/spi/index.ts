/**
 * All that a plugin may import.
 * @module @bench/core/spi
 */
export { z } from 'zod';
export type { ContractField, Enforcement, HarnessContract, PermissionMode } from '../contract/contract.js';
export { EMPTY_CONTRACT } from '../contract/contract.js';
export type { CanonicalToolName, ToolNameMap } from '../contract/tools.js';
export { CANONICAL_TOOL_NAMES, NO_TOOLS, nativeTools } from '../contract/tools.js';
export { BrokenGraderError } from '../errors.js';
export type { RecordedEvent, ToolCallRecord } from '../records/events.js';
export type { TestsRecord } from '../records/result.js';
export type { JudgeSettings } from '../schema/judge.js';
export type { MockStep, MockToolStep } from '../schema/mock.js';
export type * from './evaluator.js';
export type * from './events.js';
export type * from './harness.js';
export type * from './history.js';
export type * from './mock.js';
export type * from './model-access.js';
export type { Plugin } from './plugin.js';
export { SPI_VERSION } from './plugin.js';
export type * from './sandbox.js';
export type * from './usage.js';
export type * from './watcher.js';

/**
 * Proves a harness's contract by running its real program against the scripted model.
 * @module @bench/conformance
 */
export { type Check, conformanceChecks } from './checks.js';
export type { ConformanceOptions } from './trials/subject.js';
export { type CellVerdict, verifyContract } from './verify.js';

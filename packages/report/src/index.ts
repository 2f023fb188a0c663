export { type AuditCandidate, auditCandidateOf } from './audit-candidates.js';
export { type Cause, causesOf } from './causes.js';
export { changeInWords, changesBetween } from './changes.js';
export { type ComparedArm, type ComparedTask, type Comparison, compare } from './comparison.js';
export { EarlyStop, fewestTasksToStop } from './early-stop.js';
export { type EffectTable, effectTable } from './effect-table.js';
export {
  type Experiment,
  type ExperimentPart,
  readExperiments,
  readExperimentsWith,
  summarizeExperiment,
} from './experiments.js';
export { noticesOf, selectionInWords } from './notices.js';
export { progressOf, type RunProgress, timeLeft } from './progress.js';
export { type ReceivedTable, receivedTable, twinInWords } from './received.js';
export { type ListedRun, listRun, listRuns, type UnreadableRun } from './run-list.js';
export { type ComparisonSide, readSide } from './sides.js';
export { paidBy, type Spend } from './spending.js';
export type { Range } from './statistics/forecast.js';
export type { GradedShare } from './statistics/missing.js';
export { type SmallestDifference, smallestDifference } from './statistics/power.js';
export { confidenceAmong } from './statistics/quantiles.js';
export { type ArmSummary, type Summary, summarize, type TaskSummary, type UnitSpend } from './summary.js';
export { unrankedInWords } from './verdict.js';
export { writeSummary } from './write-summary.js';

export { type AuditCandidate, auditCandidateOf } from './audit-candidates.js';
export { type Cause, causesOf } from './causes.js';
export { type ComparedArm, type ComparedTask, type Comparison, type ComparisonSide, compare } from './comparison.js';
export { type EffectTable, effectTable } from './effect-table.js';
export {
  type Experiment,
  type ExperimentPart,
  readExperiments,
  readExperimentsWith,
  summarizeExperiment,
} from './experiments.js';
export { progressOf, type RunProgress, timeLeft } from './progress.js';
export { type ReceivedTable, receivedTable, twinInWords } from './received.js';
export { type ListedRun, listRun, listRuns, type UnreadableRun } from './run-list.js';
export type { GradedShare } from './statistics/missing.js';
export { type ArmSummary, type Spend, type Summary, summarize, type TaskSummary, type UnitSpend } from './summary.js';
export { unrankedInWords } from './verdict.js';
export { writeSummary } from './write-summary.js';

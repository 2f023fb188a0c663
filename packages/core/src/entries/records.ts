// Reading and writing a stored run, for bench's own packages. This is not a public interface.

export { driftNotice, networkAdvice, replayNotice } from '../records/notices.js';
export { secretVariables, urlSecrets } from '../records/secrets/collect.js';
export { isKeyName } from '../records/secrets/names.js';
export { Redactor, type Secret } from '../records/secrets/redactor.js';
export { attemptDirsOf, setAside } from '../records/store/attempts.js';
export { enterAudit } from '../records/store/audit-form.js';
export { changedParts, GRADING_PARTS, nameParts } from '../records/store/fingerprints.js';
export { withFolderLock, withRunLock } from '../records/store/lock.js';
export { linesOf, readEvents } from '../records/store/log.js';
export {
  auditFileOf,
  type ManualAudit,
  outcomeAudited,
  readAudit,
  type Verdicts,
  verdictsOf,
} from '../records/store/manual-audit.js';
export { addRelayed, beginRelayed, removeRelayed } from '../records/store/relayed.js';
export {
  type AttemptRow,
  type DamagedTrial,
  damagedTrials,
  finishedTrials,
  isFinished,
  judged,
  type RowReader,
  type RunRows,
  readJudged,
  readRows,
  readRowsWith,
  rowOf,
  rowReader,
  type TrialRow,
  trialKeysOf,
  usagesOf,
} from '../records/store/rows.js';
export {
  type Halt,
  type Invocation,
  type Matrix,
  type PlannedArm,
  type PlannedTask,
  type RunRecord,
  readRunRecord,
  type SettingValue,
  withAllTasks,
  writeRunRecord,
} from '../records/store/run.js';
export { isRated, type Judged, STANDINGS, type Standing, standingOf, validityOf } from '../records/store/standing.js';
export { isInRunningRun, type RunState, stateOf } from '../records/store/state.js';
export {
  newRunId,
  readDocument,
  readResult,
  type TrialKey,
  trialDirOf,
  writeDocument,
  writeTextSync,
} from '../records/store/store.js';
export type { Usage } from '../records/store/usage.js';
export {
  type NumberedEvent,
  numberedEvents,
  type Position,
  readTranscript,
  wholeEvents,
} from '../records/transcript/read.js';
export { block, code, inert } from '../records/trial-report/markdown.js';
export { reportOf, writeReport } from '../records/trial-report/write.js';
export { type RecordedEvent, recordedEventSchema, type ToolCallRecord } from '../spec/stored/events.js';
export { FORMAT_VERSION } from '../spec/stored/format.js';
export { historyFileSchema } from '../spec/stored/history.js';
export type { AuditedRead, Validity } from '../spec/stored/policy.js';
export {
  type Fingerprint,
  HOP_KINDS,
  type Hop,
  type HopKind,
  type Metrics,
  type Outcome,
  resultSchema,
  type TrialResult,
} from '../spec/stored/result.js';
export { STOP_REASONS } from '../spec/stored/stop-reasons.js';
export type { TokenTotals } from '../spec/stored/tokens.js';

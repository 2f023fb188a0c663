export { formatRuns, type TextFormat } from './format-runs.js';
export { type ReportedRun, type ReportedTrial, readReportedRuns } from './reported-run.js';

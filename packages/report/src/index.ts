export { type Concern, concernOf } from './concerns.js';
export { type ArmSummary, type Spend, type Summary, summarize, type TaskSummary } from './summary.js';
export { writeSummary } from './write-summary.js';

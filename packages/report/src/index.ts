export { type ArmSummary, type Spend, type Summary, summarize, type TaskSummary } from './summary.js';

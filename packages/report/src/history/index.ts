export type { HistoryEntry, HistoryRun, Regression, TrendQuery, Trends } from '@bench/core/spi';
export { settledVerdict } from './entries.js';
export { type History, readHistory } from './read.js';
export { recordEntries } from './record.js';
export { regressionsOf, runsAffectedBy, runsOf } from './regressions.js';
export { entriesOfRun } from './run-entries.js';
export { type ArmTrend, armTrends, selected, sortTrends, TREND_DAYS, trendQuery, trendsOf } from './trends.js';

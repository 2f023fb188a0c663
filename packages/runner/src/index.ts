export { outlinePlan, type PlanOutline } from './outline.js';
export { type FinishedRun, type RunObserver, type RunOptions, runPlan } from './run-plan.js';
export { countTrials, type PlannedTrial } from './trials.js';

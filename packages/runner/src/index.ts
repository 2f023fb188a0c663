export { checkBudget } from './budget.js';
export type { RunObserver } from './observer.js';
export { outlinePlan, type PlanOutline } from './outline.js';
export { proveTasks } from './prove-tasks.js';
export { type RegradeObserver, regradeRun } from './regrade-run.js';
export { planResume, resumeRun } from './resume-run.js';
export { runPlan } from './run-plan.js';
export type { RunOptions } from './schedule.js';
export { countTrials, type PlannedTrial } from './trials.js';

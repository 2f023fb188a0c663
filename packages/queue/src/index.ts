export { Coordinator } from './coordinator/coordinator.js';
export { onlineWorkers } from './coordinator/workers.js';
export { type Address, parseAddress } from './redis/address.js';
export { Link } from './redis/link.js';
export { assertPackable, packPlan } from './transfer/pack-plan.js';
export type { WorkerObserver } from './worker/session.js';
export { work } from './worker/worker.js';

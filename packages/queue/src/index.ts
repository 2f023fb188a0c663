export { Coordinator } from './coordinator/coordinator.js';
export { checkShipment, packShipment } from './parcel/index.js';
export { type Address, parseAddress } from './wire/address.js';
export { Link } from './wire/link.js';
export type { WorkerObserver } from './worker/shift.js';
export { work } from './worker/worker.js';

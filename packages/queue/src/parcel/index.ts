export { type Depot, type DepotOptions, openDepot } from './depot.js';
export { unpackEvidence } from './evidence.js';
export type { Parcel } from './format.js';
export { MAX_BLOB_BYTES } from './limits.js';
export { checkShipment, packShipment, type Shipment } from './shipment.js';

import type { RecordedEvent } from '../records/events.js';

/** Follows one trial's events. It gives a verdict once no later event could change it, and undefined until then. */
export type Watcher = (event: RecordedEvent) => boolean | undefined;

import type { RecordedEvent } from '../stored/events.js';

/**
 * Follows one trial's events. It gives a verdict once no later event could change it, and undefined until then.
 * `evaluate` must then agree, with a score of 1 or 0. After a verdict, or a throw, it is not called again.
 */
export type Watcher = (event: RecordedEvent) => boolean | undefined;

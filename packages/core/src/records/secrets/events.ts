import type { AgentEvent } from '../../spec/spi/events.js';
import type { Redactor } from './redactor.js';

/** Fields with bench's own keywords and numbers. They are not redacted, even if a secret has the same value. */
const FIXED = ['type', 'status', 'source', 'tokens', 'reason'];

/** Call this before shortening any text of the event, since a cut could leave part of a secret unredacted. */
export function redactEvent<Event extends AgentEvent>(redactor: Redactor, event: Event): Event {
  if (redactor.isEmpty) return redactor.data(event);
  const free = Object.entries(event).filter(([key]) => !FIXED.includes(key));
  return { ...event, ...Object.fromEntries(free.map(([key, value]) => [key, redactor.data(value)])) };
}

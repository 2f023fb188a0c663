import type { AgentEvent } from '../../spec/spi/events.js';
import type { Redactor } from './redactor.js';

/** Bench's own vocabulary and figures, which must keep their meaning even if a passed variable has the same value. */
const FIXED = ['type', 'status', 'source', 'tokens'];

/** Before any preview is cut, which could leave a part of a secret. */
export function redactEvent<Event extends AgentEvent>(redactor: Redactor, event: Event): Event {
  if (redactor.isEmpty) return redactor.data(event);
  const free = Object.entries(event).filter(([key]) => !FIXED.includes(key));
  return { ...event, ...Object.fromEntries(free.map(([key, value]) => [key, redactor.data(value)])) };
}

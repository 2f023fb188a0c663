import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { parseJson } from '../wires/fields.js';
import type { Fragment, Wire } from '../wires/wire.js';

/**
 * A streamed reply as it is stored. Each text is moved into the event of its first fragment before `redact` sees it,
 * since a secret may be split over many events. The events that this leaves empty and alike are dropped.
 */
export function storedStream(wire: Wire, stream: string, redact: (data: unknown) => unknown): string {
  const messages: EventSourceMessage[] = [];
  createParser({ onEvent: (message) => messages.push(message) }).feed(`${stream}\n\n`);

  const firsts = new Map<string, Fragment>();
  const events = messages.map(({ event, data }) => {
    const value = parseJson(data) ?? data;
    let isEmptied = false;
    for (const fragment of wire.fragments(value)) {
      const { holder, key, channel, opens } = fragment;
      const first = opens ? undefined : firsts.get(channel);
      if (first) {
        first.holder[key] = `${first.holder[key]}${holder[key]}`;
        holder[key] = '';
        isEmptied = true;
      } else firsts.set(channel, fragment);
    }
    return { event, value, isEmptied };
  });

  let previous = '';
  return events
    .flatMap(({ event, value, isEmptied }) => {
      const redacted = redact(value);
      const data = typeof redacted === 'string' ? redacted : JSON.stringify(redacted);
      const frame = `${event ? `event: ${event}\n` : ''}data: ${data}\n\n`;
      const isRepeated = isEmptied && frame === previous;
      previous = frame;
      return isRepeated ? [] : frame;
    })
    .join('');
}

import { grouped } from '@bench/core/figures';
import type { RecordedEvent } from '@bench/core/records';
import { preview } from '@bench/core/system';

const LENGTH = 2000;

/** An event that is small enough to publish at once, for whoever watches the run. The evidence has all of it. */
export function abridged(event: RecordedEvent): RecordedEvent {
  if ('text' in event) return { ...event, text: start(event.text) };
  if (event.type !== 'tool_call') return event;
  const { input, target, output = '' } = event;
  const isSmall = JSON.stringify([input, target]).length <= 2 * LENGTH;
  return { ...event, ...(!isSmall && { input: null, target: {} }), metadata: {}, output: start(output) };
}

function start(text: string): string {
  if (text.length <= LENGTH) return text;
  return `${preview(text, LENGTH)}\n[… ${grouped(text.length - LENGTH)} more characters come when the trial ends …]`;
}

import { grouped } from '@bench/core/figures';
import type { RecordedEvent } from '@bench/core/records';
import { endOf, preview, withoutEscapes } from '@bench/core/system';

const LENGTH = 2000;

/** An event that is small enough to publish at once, for whoever watches the run. The evidence has all of it. */
export function abridged(event: RecordedEvent): RecordedEvent {
  if ('text' in event) return { ...event, text: ends(event.text) };
  if (event.type !== 'tool_call') return event;
  const { input, target, output = '' } = event;
  const isSmall = JSON.stringify([input, target]).length <= 2 * LENGTH;
  return { ...event, ...(!isSmall && { input: null, target: {} }), metadata: {}, output: ends(output) };
}

function ends(text: string): string {
  if (text.length <= LENGTH) return text;
  const gap = `[… ${grouped(text.length - LENGTH)} more characters come when the trial ends …]`;
  return [withoutEscapes(preview(text, LENGTH / 2)), gap, endOf(text, LENGTH / 2)].join('\n');
}

import { grouped } from '@bench/core/figures';
import type { NumberedEvent } from '@bench/core/records';
import { readableInput } from '@bench/core/transcript';
import type { ShownEvent } from './data.js';
import { readable, shownText } from './text.js';

/** The workspace's path is cut from a call's title, since it says nothing. */
const WORKSPACE = /^((\S*\/)?bench-[^/]+|\/bench)\/workspace\//;

/** An event as the page shows it, with each text cut to `length`. */
export function shownEvent(event: NumberedEvent, length: number): ShownEvent {
  if ('text' in event) return { ...event, text: shownText(event.text, length) };
  if (event.type === 'tool_start') return { ...event, title: event.title.replace(WORKSPACE, '') };
  if (event.type !== 'tool_call') return event;
  const {
    input: _input,
    target: _target,
    output_sha256: _digest,
    output,
    output_bytes,
    output_preview,
    ...call
  } = event;
  const { work, rest } = readableInput(event);
  const lost = `\n[… only this start of ${grouped(output_bytes)} bytes was kept …]`;
  return {
    ...call,
    title: call.title.replace(WORKSPACE, ''),
    // It ties a subagent to its call, and may repeat the whole output of any other.
    metadata: call.name === 'Agent' ? call.metadata : {},
    work: work && { ...work, text: shownText(work.text, length) },
    input: shownText(rest, length),
    output: shownText(output ?? readable(output_preview) + lost, length),
  };
}

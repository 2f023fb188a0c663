import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { RecordedEvent } from '../../spec/stored/events.js';
import { FORMAT_VERSION } from '../../spec/stored/format.js';
import { linesOf, readEvents } from './log.js';

const FILE = 'shell-outputs.jsonl';

const lineSchema = z.object({ ordinal: z.int(), output: z.string() });

/** Stores a shell call's whole output when its event holds only a preview. */
export function keepShellOutput(trialDir: string, event: RecordedEvent, output = ''): void {
  if (event.type !== 'tool_call' || event.name !== 'Bash' || output === event.output_preview) return;
  appendFileSync(
    join(trialDir, FILE),
    `${JSON.stringify({ format_version: FORMAT_VERSION, ordinal: event.ordinal, output })}\n`,
  );
}

/** The whole output of each shell call, the long ones first. Release 1 kept only the start. */
export async function* readShellOutputs(trialDir: string): AsyncGenerator<z.output<typeof lineSchema>> {
  const file = join(trialDir, FILE);
  const long = new Set<number>();
  for await (const line of existsSync(file) ? linesOf(file) : []) {
    const call = lineSchema.parse(JSON.parse(line));
    long.add(call.ordinal);
    yield call;
  }
  for await (const event of readEvents(trialDir, 'tool_call')) {
    if (event.type !== 'tool_call' || event.name !== 'Bash' || long.has(event.ordinal)) continue;
    yield { ordinal: event.ordinal, output: event.output_preview };
  }
}

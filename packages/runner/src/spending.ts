import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION, type Host, type RecordedEvent, type ResolvedTask, writeDocument } from '@bench/core/internal';
import { tallyFor } from './budget.js';

/** An attempt that was killed has no metrics, though its events say what it had spent. */
export async function recordSpending(
  host: Host,
  task: ResolvedTask,
  trialDir: string,
  events: AsyncIterable<RecordedEvent> | Iterable<RecordedEvent>,
): Promise<void> {
  const tally = tallyFor(host, task);
  let lastedMs = 0;
  try {
    for await (const event of events) {
      tally.add(event);
      lastedMs = event.at_ms;
    }
  } catch {
    // The log was not begun, or its last line was cut.
  }
  const metrics = { format_version: FORMAT_VERSION, ...tally.metrics(lastedMs), usage_complete: false };
  mkdirSync(trialDir, { recursive: true });
  await writeDocument(join(trialDir, 'metrics.json'), metrics);
}

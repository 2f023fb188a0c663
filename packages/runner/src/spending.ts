import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { contractOf, harnessOf, type ResolvedTask } from '@bench/core/plan';
import { FORMAT_VERSION, type RecordedEvent, writeDocument } from '@bench/core/records';
import { Meter, type RunContext, Tally } from '@bench/core/trial';

/** Writes `metrics.json` for a killed attempt, from the spending that its events show. */
export async function recordSpending(
  context: RunContext,
  task: ResolvedTask,
  trialDir: string,
  events: AsyncIterable<RecordedEvent> | Iterable<RecordedEvent>,
): Promise<void> {
  const tally = new Tally(contractOf(harnessOf(context.registry, task), task.agent.options));
  const meter = new Meter(context.pricing, task.agent.model);
  let lastedMs = 0;
  try {
    for await (const event of events) {
      tally.add(event);
      meter.add(event);
      lastedMs = event.at_ms;
    }
  } catch {
    // The event log is missing, or its last line is incomplete.
  }
  const metrics = { format_version: FORMAT_VERSION, ...tally.metrics(meter.spending, lastedMs), usage_complete: false };
  mkdirSync(trialDir, { recursive: true });
  await writeDocument(join(trialDir, 'metrics.json'), metrics);
}

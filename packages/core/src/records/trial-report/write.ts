import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolCallRecord } from '../../spec/stored/events.js';
import type { TrialResult } from '../../spec/stored/result.js';
import { messageOf } from '../../system/errors.js';
import { readEvents } from '../store/log.js';
import { readAudit } from '../store/manual-audit.js';
import { LIST_LENGTH } from './markdown.js';
import { renderReport } from './render.js';

/** A trial's report, from what its folder holds now. */
export async function reportOf(trialDir: string, result: TrialResult): Promise<string> {
  const called = Object.keys(result.metrics.tool_counts).length > 0;
  const calls = called ? await firstCalls(trialDir).catch(() => null) : [];
  return renderReport({ result, calls, audit: readAudit(trialDir, result) });
}

/** Writes `report.md`. It only warns on failure and does not fsync, since the report can be generated again. */
export async function writeReport(trialDir: string, result: TrialResult): Promise<void> {
  const file = join(trialDir, 'report.md');
  try {
    writeFileSync(file, await reportOf(trialDir, result));
  } catch (error) {
    process.emitWarning(`${file} could not be written: ${messageOf(error)}`);
  }
}

async function firstCalls(trialDir: string): Promise<ToolCallRecord[]> {
  const calls: ToolCallRecord[] = [];
  for await (const event of readEvents(trialDir, 'tool_call')) {
    if (event.type === 'tool_call' && calls.push(event) === LIST_LENGTH) break;
  }
  return calls.sort((a, b) => a.ordinal - b.ordinal);
}

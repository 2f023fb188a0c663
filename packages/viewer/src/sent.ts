import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { linesOf } from '@bench/core/records';
import { readRequest } from '@bench/gateway';
import type { Questions } from '@bench/html-report';
import { stringify } from 'yaml';
import { Refusal } from './refusal.js';

/** A request as the gateway recorded it. It is spelled as YAML, in which a long text keeps its lines. */
export async function sentToModel(trialDir: string, call: number): Promise<Questions['sent']['answer']> {
  const file = join(trialDir, 'exchanges.jsonl');
  const request = existsSync(file) ? await readRequest(() => linesOf(file), call) : undefined;
  if (!request)
    throw new Refusal(404, `The trial's folder has no recording of call ${call}. From a worker, it comes at the end.`);
  const spelled = (value: unknown): string =>
    typeof value === 'string' ? value : stringify(value, { lineWidth: 0, blockQuote: 'literal' }).trimEnd();
  return Object.entries(request).map(([name, value]) => ({ name, items: [value].flat().map(spelled) }));
}

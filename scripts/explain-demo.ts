// Explains the demo's failing arm from the evidence of its newest run, and fails if the evidence says otherwise.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readEvents, readResult } from '@bench/core/records';

const RESTRICTED = 'pi-read-only';

async function refusalIn(trialDir: string): Promise<string | undefined> {
  for await (const event of readEvents(trialDir)) {
    if (event.type === 'tool_call' && event.name === 'Write' && event.status === 'refused') return event.output_preview;
  }
  return undefined;
}

const results = process.argv[2] ?? '.';
const runs = readdirSync(results).filter((name) => /^\d/.test(name));
const trials = join(results, ...runs.sort().slice(-1), 'trials');
let refusal: string | undefined;

for (const path of readdirSync(trials, { recursive: true, encoding: 'utf8' })) {
  if (!path.endsWith('result.json')) continue;
  const dir = join(trials, dirname(path));
  const { task_id, arm, outcome } = readResult(dir);
  let expected = outcome === 'passed';
  if (arm === RESTRICTED) {
    refusal = await refusalIn(dir);
    expected = outcome === 'failed' && Boolean(refusal) && readFileSync(join(dir, 'changes.patch'), 'utf8') === '';
  }
  if (!expected) {
    console.error(`The demo went wrong: ${task_id} on ${arm} should not have ended as it did (${outcome}).`);
    process.exit(1);
  }
}

if (refusal) {
  console.log(`
${RESTRICTED} fails on purpose: it may only read, and the script asks it to write.
The real Pi refused (${JSON.stringify(refusal)}), so the hidden tests failed.`);
}

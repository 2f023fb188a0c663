// Explains the demo's failing arm from the evidence of its newest run, and fails if the evidence says otherwise.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const RESTRICTED = 'pi-read-only';
const results = process.argv[2];
const newest = readdirSync(results)
  .filter((name) => /^\d/.test(name))
  .sort()
  .at(-1);
const trials = join(results, newest, 'trials');
let refusal;

for (const path of readdirSync(trials, { recursive: true }).filter((name) => name.endsWith('result.json'))) {
  const read = (name) => readFileSync(join(trials, path, '..', name), 'utf8');
  const { task_id, arm, outcome } = JSON.parse(read('result.json'));
  let expected = outcome === 'passed';
  if (arm === RESTRICTED) {
    const events = read('events.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    refusal = events.find((event) => event.name === 'Write' && event.status === 'refused');
    expected = outcome === 'failed' && refusal && read('changes.patch') === '';
  }
  if (!expected) {
    console.error(`The demo went wrong: ${task_id} on ${arm} should not have ended as it did (${outcome}).`);
    process.exit(1);
  }
}

if (refusal) {
  console.log(`
The arm ${RESTRICTED} fails on purpose. It sets allowed_tools: [Read], and the scripted model calls Write anyway.
The real Pi refused each write (${JSON.stringify(refusal.output_preview)}), no file changed, and the hidden tests failed.`);
}

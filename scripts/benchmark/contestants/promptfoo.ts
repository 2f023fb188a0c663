import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { type Contestant, TOOLS, write } from '../contestant.js';
import type { Sizes } from '../targets.js';
import { agentIn, caseNumbers, EXPECTED, promptOf, writeAgent } from '../workload.js';

const PROMPTFOO = [process.execPath, join(TOOLS, 'promptfoo/node_modules/.bin/promptfoo')];
const CONFIG = 'promptfooconfig.yaml';

const env = Object.fromEntries(
  ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION'].map((name) => [`PROMPTFOO_DISABLE_${name}`, '1']),
);

function writeConfig(input: string, cases: number): void {
  writeAgent(input);
  const tests = caseNumbers(cases).map((number) => ({
    vars: { number: String(number) },
    assert: [{ type: 'contains', value: EXPECTED }],
  }));
  const config = { prompts: [promptOf('{{number}}')], providers: [`exec: ${agentIn(input)}`], tests };
  write(join(input, CONFIG), stringify(config));
}

export function promptfooContestants({ cases, planned }: Sizes): Contestant[] {
  return [
    {
      name: 'promptfoo eval',
      cases,
      prepare: (input) => writeConfig(input, cases),
      command: () => ({
        argv: [...PROMPTFOO, 'eval', '-c', CONFIG, '-j', '2', '--no-cache', '--no-table', '--no-progress-bar'],
        env,
        check: (stdout) => assert.match(stdout.replaceAll(',', ''), new RegExp(`\\b${cases} passed`)),
      }),
    },
    {
      name: 'promptfoo validate',
      cases: planned,
      runs: 2,
      prepare: (input) => writeConfig(input, planned),
      command: () => ({
        argv: [...PROMPTFOO, 'validate', '-c', CONFIG],
        env,
        check: (stdout) => assert.match(stdout, /Configuration is valid/),
      }),
    },
  ];
}

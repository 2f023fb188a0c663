// The least that each job can cost.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import type { Contestant } from '../contestant.js';
import type { Sizes } from '../targets.js';
import { agentIn, EXPECTED, writeAgent, writeTemplate } from '../workload.js';

/** Given to `node -e`, so that no TypeScript loader is part of the floor. */
const SPAWN_LOOP = `
const run = require('node:util').promisify(require('node:child_process').execFile);
const [agent, cases, expected] = process.argv.slice(1);
let [started, passed] = [0, 0];
async function lane() {
  while (started++ < Number(cases)) if ((await run(agent)).stdout.includes(expected)) passed++;
}
Promise.all([lane(), lane()]).then(() => console.log(passed));
`;

export function floorContestants({ cases, templateFiles }: Sizes): Contestant[] {
  return [
    {
      name: 'spawn loop',
      cases,
      prepare: writeAgent,
      command: ({ input }) => ({
        argv: [process.execPath, '-e', SPAWN_LOOP, agentIn(input), String(cases), EXPECTED],
        check: (stdout) => assert.equal(Number(stdout), cases),
      }),
    },
    {
      name: 'node -e 0',
      cases: 1,
      runs: 10,
      command: () => ({ argv: [process.execPath, '-e', '0'], check: (stdout) => assert.equal(stdout, '') }),
    },
    {
      name: 'cp',
      cases: 1,
      runs: 3,
      prepare: (input) => writeTemplate(input, templateFiles),
      command: ({ input, temp }) => ({
        argv: ['cp', '-a', '--reflink=auto', input, temp],
        check() {
          const entries = readdirSync(temp, { recursive: true, withFileTypes: true });
          assert.equal(entries.filter((entry) => entry.isFile()).length, templateFiles);
        },
      }),
    },
  ];
}

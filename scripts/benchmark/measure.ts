// Runs the contestants in rounds and prints the tables. main.ts starts it, inside the network namespace.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { loadavg, networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeFolder } from '@bench/core/system';
import { type Contestant, sample } from './contestant.js';
import { benchContestants } from './contestants/bench.js';
import { CODER_EVAL_NOTE, coderEvalContestants } from './contestants/coder-eval.js';
import { floorContestants } from './contestants/floors.js';
import { barePi } from './contestants/pi.js';
import { promptfooContestants } from './contestants/promptfoo.js';
import { describeMachine } from './machine.js';
import { parseOptions } from './options.js';
import { contestantTable, type Measured, targetTable } from './table.js';
import { type Sizes, sizesAt } from './targets.js';

/** In the order of `names`, which puts each beside those that it is compared with. */
function contestantsOf(names: Set<string>, sizes: Sizes): Contestant[] {
  const families = [benchContestants, promptfooContestants, coderEvalContestants, floorContestants];
  const all = [...families.flatMap((family) => family(sizes)), barePi];
  return [...names].flatMap((name) => all.filter((contestant) => contestant.name === name));
}

/** Every other round goes backward, so that none always runs in another's wake. */
function* turns(contestants: Contestant[], rounds: number): Generator<{ round: number; contestant: Contestant }> {
  for (let round = 1; round <= rounds; round++) {
    const runsOf = ({ runs = 1 }: Contestant): number => (runs === 'once' ? Number(round === 1) : runs);
    for (let pass = 0; contestants.some((contestant) => pass < runsOf(contestant)); pass++) {
      for (const contestant of round % 2 ? contestants : contestants.toReversed()) {
        if (pass < runsOf(contestant)) yield { round, contestant };
      }
    }
  }
}

async function measure(contestants: Contestant[], rounds: number, scratch: string): Promise<Measured> {
  const inputOf = (contestant: Contestant): string => join(scratch, `input-${contestants.indexOf(contestant)}`);
  for (const contestant of contestants) {
    mkdirSync(inputOf(contestant));
    contestant.prepare?.(inputOf(contestant));
  }
  const measured: Measured = new Map(contestants.map(({ name, cases }) => [name, { cases, samples: [] }]));
  for (const { round, contestant } of turns(contestants, rounds)) {
    const taken = await sample(contestant, inputOf(contestant), join(scratch, 'run'));
    measured.get(contestant.name)?.samples.push(taken);
    console.error(`round ${round} of ${rounds}: ${contestant.name}: ${taken.wall.toFixed(2)} s`);
  }
  return measured;
}

const addresses = Object.values(networkInterfaces()).flat();
if (addresses.some((address) => !address?.internal)) {
  console.error('benchmark: the contestants run only in a network namespace that has loopback alone, and this is none');
  process.exit(2);
}

const { targets, repeats, scale, names } = parseOptions();
const sizes = sizesAt(scale);
const contestants = contestantsOf(names, sizes);
const load = loadavg()[0]?.toFixed(1);
const scratch = mkdtempSync(join(tmpdir(), 'bench-benchmark-'));
process.once('exit', () => removeFolder(scratch));
process.once('SIGINT', () => process.exit(130));

const measured = await measure(contestants, repeats, scratch);
const single = contestants.filter(({ runs }) => runs === 'once').map(({ name }) => `\`${name}\``);
const notes = [
  ...(scale === 1 ? [] : [`The workloads are scaled by ${scale}. The targets are set for the full size.`]),
  `Figures are medians.${single.length > 0 ? ` To save time, these ran once: ${single.join(', ')}.` : ''}`,
  ...([...names].some((name) => name.startsWith('coder-eval')) ? [CODER_EVAL_NOTE] : []),
  ...describeMachine(scratch, names),
  `Load average at the start: ${load}.`,
];
console.log(['', targetTable(targets, sizes, measured), contestantTable(measured), notes.join('\n')].join('\n\n'));

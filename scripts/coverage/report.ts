// Joins what the tests ran in their own processes and in the CLI's, and fails unless that is over 90% of the lines.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import istanbul from 'istanbul-lib-coverage';
import { globSync } from 'tinyglobby';
import { recordedCoverage } from './recorded.js';
import { SOURCES } from './sources.js';

const REQUIRED_PERCENT = 90;
const FILES_SHOWN = 15;
const LISTING = 'coverage/uncovered.txt';

interface Tally {
  file: string;
  lines: number;
  missed: string[];
}

const inTests = istanbul.createCoverageMap(JSON.parse(readFileSync('coverage/vitest/coverage-final.json', 'utf8')));
const inCli = await recordedCoverage('coverage/cli', resolve('.'));

/** Vitest says which lines count, since it sees each file whole. A bundle drops some statements and adds others. */
function tally(file: string): Tally {
  // This throws for a file that Vitest left out.
  const hits = Object.entries(inTests.fileCoverageFor(resolve(file)).getLineCoverage());
  const cliHits = resolve(file) in inCli.data ? inCli.fileCoverageFor(resolve(file)).getLineCoverage() : {};
  const missed = hits.filter(([line, count]) => !(count > 0 || (cliHits[Number(line)] ?? 0) > 0));
  return { file, lines: hits.length, missed: missed.map(([line]) => line) };
}

function row({ file, lines, missed }: Tally): string {
  return `${String(missed.length).padStart(5)} of ${String(lines).padEnd(4)} ${file}`;
}

const files = globSync(SOURCES.include, { ignore: SOURCES.exclude }).sort().map(tally);
const lines = files.reduce((sum, file) => sum + file.lines, 0);
const covered = files.reduce((rest, file) => rest - file.missed.length, lines);
const percent = (100 * covered) / lines;

const lacking = files.filter(({ missed }) => missed.length > 0).sort((a, b) => b.missed.length - a.missed.length);
writeFileSync(LISTING, lacking.map((file) => `${row(file)}: ${file.missed.join(' ')}\n`).join(''));
console.log(`Most lines that no test runs (all are in ${LISTING}):`);
for (const file of lacking.slice(0, FILES_SHOWN)) console.log(row(file));
console.log(`Line coverage: ${percent.toFixed(2)}% (${covered} of ${lines} lines in ${files.length} files)`);

if (!(percent > REQUIRED_PERCENT)) {
  console.error(`error: line coverage must be above ${REQUIRED_PERCENT}%`);
  process.exitCode = 1;
}

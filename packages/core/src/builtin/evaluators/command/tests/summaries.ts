import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';

const LINE_LENGTH = 300;

/** A pattern for a runner's summary line, and one that matches that line when a test passed. */
type Summary = [summary: RegExp, ran: RegExp];

export const PYTHON_SUMMARIES: Summary[] = [
  // pytest
  [
    /^=* ?(no tests (ran|collected)|\d+(\/\d+)? (passed|failed|skipped|deselected|xfailed|warnings?|tests? collected))\b.* in [\d.]+s/,
    /\d x?passed/,
  ],
  // unittest
  [/^Ran \d+ tests? in [\d.]+s$/, /^Ran [1-9]/],
];

const SUMMARIES: Summary[] = [
  ...PYTHON_SUMMARIES,
  // node --test
  [/^[#ℹ] pass \d+$/, /pass [1-9]/],
  // Vitest and Jest
  [/^(Tests:? +(\d+ (passed|failed|skipped|todo|total)|no tests)|No test(s| files) found)/, /\d passed/],
  // Mocha
  [/^\d+ passing \(/, /^[1-9]/],
  // cargo test
  [/^test result: ok\. \d+ passed/, /\. [1-9]/],
  // go test
  [/^(ok|\?) +\t\S+\t/, /^ok(?!.*\[no tests to run\])/],
];

const SKIPS = /(\d+) (?:skipped|pending|ignored|xfailed)\b|(?:skipped|expected failures)[= ](\d+)/g;

export const summarySchema = z.object({ ranTests: z.boolean(), skips: z.number() });

/** Reads the summary lines of known runners, for a run that no probe saw. Undefined when there are none. */
export function summaryIn(
  { stdout, stderr }: { stdout: string; stderr: string },
  known = SUMMARIES,
): z.output<typeof summarySchema> | undefined {
  const lines = `${stdout}\n${stderr}`
    .split('\n')
    .map((line) => stripVTControlCharacters(line.slice(0, LINE_LENGTH)).trim());
  const said = known.flatMap(([summary, ran]) =>
    lines.filter((line) => summary.test(line)).map((line) => ran.test(line)),
  );
  if (said.length === 0) return undefined;
  const skips = lines
    .flatMap((line) => [...line.matchAll(SKIPS)])
    .reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);
  return { ranTests: said.includes(true), skips };
}

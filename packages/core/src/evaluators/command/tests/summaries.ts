import { stripVTControlCharacters } from 'node:util';

const LINE_LENGTH = 300;

/** For each runner, the line that sums up a run, and what that line holds when a test passed. */
const SUMMARIES: [summary: RegExp, ran: RegExp][] = [
  // node --test
  [/^[#ℹ] pass \d+$/, /pass [1-9]/],
  // pytest
  [
    /^=* ?(no tests (ran|collected)|\d+(\/\d+)? (passed|failed|skipped|deselected|xfailed|warnings?|tests? collected))\b.* in [\d.]+s/,
    /\d x?passed/,
  ],
  // Vitest and Jest
  [/^(Tests:? +(\d+ (passed|failed|skipped|todo|total)|no tests)|No test(s| files) found)/, /\d passed/],
  // Mocha
  [/^\d+ passing \(/, /^[1-9]/],
  // unittest
  [/^Ran \d+ tests? in [\d.]+s$/, /^Ran [1-9]/],
  // cargo test
  [/^test result: ok\. \d+ passed/, /\. [1-9]/],
  // go test
  [/^(ok|\?) +\t\S+\t/, /^ok(?!.*\[no tests to run\])/],
];

/**
 * What a known runner's closing lines say, for one that no probe reached. Undefined when there are none.
 * @returns whether a test passed
 */
export function summaryIn(output: string): boolean | undefined {
  const lines = output.split('\n').map((line) => stripVTControlCharacters(line.slice(0, LINE_LENGTH)).trim());
  const said = SUMMARIES.flatMap(([summary, ran]) =>
    lines.filter((line) => summary.test(line)).map((line) => ran.test(line)),
  );
  return said.length > 0 ? said.includes(true) : undefined;
}

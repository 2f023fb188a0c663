// The work that every contestant is given.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { write } from './contestant.js';

const INSTALLED_FILE_BYTES = 4000;

export const EXPECTED = 'forty-two';

export const caseNumbers = (cases: number): number[] => Array.from({ length: cases }, (_, index) => index + 1);

export const promptOf = (number: number | string): string => `What is the answer to question ${number}?`;

export const agentIn = (input: string): string => join(input, 'agent.sh');

export function writeAgent(input: string): void {
  write(agentIn(input), `#!/bin/sh\necho "The answer is ${EXPECTED}."\n`, 0o755);
}

/** Packages of twenty files in two folders. Random bytes, so that no file system can compress or share them. */
export function writeTemplate(dir: string, files: number): void {
  for (const number of caseNumbers(files)) {
    const folder = join(dir, 'node_modules', `package-${Math.floor(number / 20)}`, number % 2 ? 'lib' : '.');
    write(join(folder, `file-${number}.js`), randomBytes(INSTALLED_FILE_BYTES));
  }
}

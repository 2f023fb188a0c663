// How long each test file takes. That decides the order of the files, and which of them are quick.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { BaseSequencer, type Reporter, type TestModule, type TestSpecification } from 'vitest/node';

const FILE = new URL('../test/timings.json', import.meta.url);
const QUICK_SECONDS = 3;

/** Seconds by file, from a run of all the tests at once. A new file has no entry, and counts as quick. */
const timings: Record<string, number> = JSON.parse(readFileSync(FILE, 'utf8'));

export const slowFiles = Object.entries(timings).flatMap(([file, seconds]) => (seconds > QUICK_SECONDS ? file : []));

/** No long file is then left running alone at the end. Vitest's own order goes by a cache that a fresh checkout lacks. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const secondsOf = ({ moduleId }: TestSpecification): number => timings[relative('.', moduleId)] ?? 0;
    return files.toSorted((a, b) => secondsOf(b) - secondsOf(a));
  }
}

/** Saves the times of the files that ran. */
export const timingsRecorder: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const ran = modules.map((file) => [
      relative('.', file.moduleId),
      Math.round(file.diagnostic().duration / 100) / 10,
    ]);
    const all = Object.entries({ ...timings, ...Object.fromEntries(ran) }).filter(([file]) => existsSync(file));
    writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(all.sort()), null, 2)}\n`);
  },
};

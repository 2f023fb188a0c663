import { delimiter, resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import { SOURCES } from './scripts/coverage/sources.js';
import { LongestFirst, slowFiles, timingsRecorder } from './scripts/timings.js';

const conditions = ['@bench/source'];
const folders = '{packages/*/test,harnesses/*/test,test}';

/** Tests that launch a real harness, container, server or browser. */
const LIVE = `${folders}/**/*.live.test.ts`;

/** The Python that setup installed, in place of pyenv's shims, each of which takes 0.1 s to start. */
const searchPath = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('pyenv'));
const PATH = [resolve('.tools/pytest/bin'), ...searchPath].join(delimiter);

export default defineConfig(({ mode }) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: [`${folders}/**/*.test.ts`],
    exclude: ['**/node_modules/**', ...(mode === 'fast' ? [LIVE, ...slowFiles] : [])],
    env: { PATH },
    // One more than CI has cores, since many tests wait on a timer or a server.
    maxWorkers: 3,
    isolate: false,
    sequence: { sequencer: LongestFirst },
    reporters: ['default', ...(process.env.RECORD_TIMES ? [timingsRecorder] : [])],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    setupFiles: ['test/support/seed.ts', 'test/support/temp.ts', 'test/support/versions.ts'],
    // One half of the figure: scripts/coverage/report.ts adds what the CLI ran.
    coverage: { ...SOURCES, reporter: ['json'], reportsDirectory: 'coverage/vitest', reportOnFailure: true },
  },
}));

import { join } from 'node:path';
import { execa } from 'execa';
import { project, ROOT } from './project.js';

const { BENCH_TEST_COVERAGE } = process.env;
const recording = BENCH_TEST_COVERAGE && {
  BENCH_TEST_COVERAGE,
  NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'scripts/coverage/record.cjs'))}`,
};

/**
 * Runs the built CLI with a fresh HOME and a clean environment. It never rejects: assert on `exitCode`.
 * A test that measures the process through its own NODE_OPTIONS gets it without the recording of coverage.
 */
export function bench(args, { cwd, env = {}, ...options }) {
  return execa(join(ROOT, 'scripts/bench'), args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: project(), ...(env.NODE_OPTIONS ? {} : recording), ...env },
    extendEnv: false,
    reject: false,
    ...options,
  });
}

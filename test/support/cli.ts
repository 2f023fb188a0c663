import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { execa } from 'execa';
import { project, ROOT } from './project.js';

const { BENCH_TEST_COVERAGE } = process.env;
const recording = BENCH_TEST_COVERAGE && {
  BENCH_TEST_COVERAGE,
  NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'scripts/coverage/record.cjs'))}`,
};

/**
 * Starts the built CLI as a process of its own, with a fresh HOME and a clean environment: for a test of its signals,
 * its streams or its memory. It never rejects. With NODE_OPTIONS of the test's own, no coverage is recorded.
 */
export function startBench(args, { cwd, env = {}, ...options }) {
  return execa(join(ROOT, 'scripts/bench'), args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: project(), ...(env.NODE_OPTIONS ? {} : recording), ...env },
    extendEnv: false,
    reject: false,
    ...options,
  });
}

const idle = [];

/** Runs one command of the built CLI to its end, in the same way, but in a process that is kept for the next command. */
export async function bench(args, { cwd, env = {}, ...unknown }) {
  if (env.NODE_OPTIONS || Object.keys(unknown).length > 0) throw new Error('this needs startBench');
  const child =
    idle.pop() ??
    fork(join(import.meta.dirname, 'cli-process.mjs'), {
      execArgv: [],
      env: { PATH: process.env.PATH, ...recording },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
  const PATH = `${ROOT}/.tools/bin:${env.PATH ?? process.env.PATH}`;
  const endMark = randomUUID();
  child.send({ args, cwd, env: { HOME: project(), ...env, PATH }, endMark });
  const [[stdout, exitCode], [stderr]] = await Promise.all(
    [child.stdout, child.stderr].map((stream) => readUpTo(endMark, stream)),
  );
  if (exitCode !== undefined) idle.push(child);
  // With no mark, the command has ended its process.
  else if (child.exitCode === null && !child.signalCode) await once(child, 'exit');
  return { stdout, stderr, all: `${stdout}\n${stderr}`, exitCode: exitCode ?? child.exitCode };
}

/** The text before the mark, less its last line end, and the exit code after the mark. */
function readUpTo(mark, stream) {
  return new Promise((resolve) => {
    let text = '';
    const finish = () => {
      stream.off('data', take).off('end', finish);
      const [output, code] = text.split(mark);
      resolve([output.replace(/\r?\n$/, ''), code && Number(code)]);
    };
    const take = (chunk) => {
      text += chunk;
      if (text.endsWith('\n') && text.slice(-mark.length - 10).includes(mark)) finish();
    };
    stream.setEncoding('utf8').on('data', take).on('end', finish);
  });
}

/** Has the kept processes write what they have run, since they outlive the tests. */
export async function saveCoverage() {
  await Promise.all(idle.map((child) => child.send({}) && once(child, 'message')));
}

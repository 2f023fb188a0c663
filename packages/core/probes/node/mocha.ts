import type { EventEmitter } from 'node:events';
import { resolve } from 'node:path';
import type { TestStatus } from '../../src/builtin/evaluators/command/tests/protocol.js';
import { guardFunctions, tryAssertions } from './canary.js';
import { begin, pathOf, report, scratchFiles } from './report.js';

interface Test {
  file?: string;
  titlePath(): string[];
}

interface Instance {
  files: string[];
  suite: EventEmitter & { eachTest(visit: (test: Test) => void): void };
}

type Method = (this: Instance, ...args: unknown[]) => unknown;

interface Mocha {
  prototype: Record<string, Method | undefined>;
  Runner: { prototype: object };
  Runnable: { prototype: object };
  Test: { prototype: object };
  Suite: { prototype: object };
}

/** Listens to the events of the first Mocha that loads or runs tests. Any later one belongs to a test. */
export function watchMocha({ prototype, Runner, Runnable, Test, Suite }: Mocha): void {
  let watched: Instance | undefined;
  const checks: (() => void)[] = [];

  function isWatched(mocha: Instance): boolean {
    if (watched || process.env.BENCH_PROBE_NESTED) return watched === mocha;
    watched = mocha;
    begin('Mocha');
    const scratch = scratchFiles();
    mocha.files = mocha.files.filter((file) => !scratch.includes(resolve(file)));
    checks.push(
      guardFunctions('Runner.', Runner.prototype, ['fail', 'runTest', 'runTests', 'emit']),
      guardFunctions('Runnable.', Runnable.prototype, ['run']),
      guardFunctions('Test.', Test.prototype, ['run']),
      guardFunctions('Suite.', Suite.prototype, ['addTest']),
    );
    // Mocha sets its globals anew before each file.
    let checkGlobals = (): void => {};
    mocha.suite.on('pre-require', () => {
      checkGlobals = guardFunctions('', globalThis, ['it', 'test', 'describe']);
    });
    mocha.suite.on('post-require', () => checkGlobals());
    return true;
  }

  function around(name: string, watch: (mocha: Instance, call: () => unknown) => unknown): void {
    const method = prototype[name];
    if (!method) return;
    prototype[name] = function (...args) {
      const call = (): unknown => method.apply(this, args);
      return isWatched(this) ? watch(this, call) : call();
    };
  }

  around('loadFilesAsync', async (mocha, load) => {
    let loading = 'Mocha';
    mocha.suite.on('pre-require', (_globals, file: string) => {
      loading = pathOf(resolve(file));
    });
    try {
      return await load();
    } catch (error) {
      report({ type: 'unloaded', unit: loading });
      report({ type: 'ended', unit: 'Mocha' });
      throw error;
    }
  });
  around('loadFiles', (_mocha, load) => load());
  around('run', (mocha, run) => {
    // List the tests before the run, which drops the others when one is marked `only`.
    const waiting = new Set<Test>();
    mocha.suite.eachTest((test) => waiting.add(test));
    const runner = run() as EventEmitter;
    const record = (status: TestStatus) => (test: Test) => {
      waiting.delete(test);
      report({ type: 'test', file: test.file && pathOf(test.file), names: test.titlePath(), status });
    };
    runner.on('pass', record('passed')).on('fail', record('failed')).on('pending', record('skipped'));
    // Mocha retries a copy of the test, so the original never gets a result.
    runner.on('retry', (test: Test) => waiting.delete(test));
    runner.prependOnceListener('end', () => {
      waiting.forEach(record('skipped'));
      tryAssertions();
      for (const check of checks) check();
      report({ type: 'ended', unit: 'Mocha' });
    });
    return runner;
  });
}

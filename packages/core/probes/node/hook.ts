// Loaded by NODE_OPTIONS into each Node process of a grader. It finds out whether the process runs tests.
import Module from 'node:module';
import { delimiter } from 'node:path';
import { watchJest } from './jest.js';
import { watchMocha } from './mocha.js';
import { watchNodeTest } from './node-test.js';
import { probeFile, report } from './report.js';

/** Calls `watch` as soon as a CommonJS file has been loaded, before the module that asked for it sees its exports. */
function onLoad(watch: (file: string, module: Module) => void): void {
  const load: (this: Module, file: string) => void = Reflect.get(Module.prototype, 'load');
  Reflect.set(Module.prototype, 'load', function (this: Module, file: string) {
    load.call(this, file);
    watch(file, this);
  });
}

function watchVitest(): void {
  const args = process.argv.slice(2);
  if (['list', 'bench', 'init', '--version', '-v'].includes(args[0] ?? '')) return;
  report({ type: 'launched', runner: 'Vitest' });
  const hasReporter = args.some((arg) => arg.startsWith('--reporter'));
  const added = [...(hasReporter ? [] : ['default']), probeFile('vitest-reporter.mjs')];
  const end = args.includes('--') ? process.argv.indexOf('--') : process.argv.length;
  process.argv.splice(end, 0, ...added.map((reporter) => `--reporter=${reporter}`));
}

if (process.env.BENCH_PROBE_DIR && !process.env.BENCH_PROBE_NESTED) {
  // The shim took itself off PATH. A script that this process starts may set NODE_OPTIONS anew, and needs it again.
  const shims = probeFile('shims/node');
  const { PATH = '' } = process.env;
  if (process.env.BENCH_PROBE_SHIMS?.includes(' node ') && !PATH.includes(shims)) {
    process.env.PATH = `${shims}${delimiter}${PATH}`;
  }

  const entry = process.argv[1] ?? '';
  if (/\/vitest(\.mjs)?$/.test(entry)) watchVitest();
  if (/\/_?mocha(\.js)?$/.test(entry)) report({ type: 'launched', runner: 'Mocha' });
  watchNodeTest(entry);
  onLoad((file, module) => {
    if (file.endsWith('/jest-config/build/index.js')) watchJest(module);
    else if (/\/mocha\/lib\/mocha\.c?js$/.test(file)) watchMocha(module.exports);
  });
}

import { readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable, Stream } from 'node:stream';
import { isMainThread } from 'node:worker_threads';
import type { TestStatus } from '../../src/builtin/evaluators/command/tests/protocol.js';
import { guardFunctions, tryAssertions } from './canary.js';
import { begin, pathOf, report, scratchFiles } from './report.js';

interface TestEvent {
  name: string;
  nesting: number;
  file?: string;
  skip?: unknown;
  todo?: unknown;
  expectFailure?: unknown;
  details?: { type?: string; error?: { failureType?: string } };
}

/**
 * Listens to the events that node:test gives its reporters, in the process that runs the tests. A reporter of ours
 * cannot be added by NODE_OPTIONS, which Node refuses beside a `--test-reporter` that names no destination.
 */
export function watchNodeTest(entry: string): void {
  if (!isMainThread || process.execArgv.some((flag) => flag === '--check' || flag === '-c')) return;
  const isChild = Boolean(process.env.NODE_TEST_CONTEXT);
  const isParent = process.execArgv.includes('--test') && !isChild;
  if (isChild && scratchFiles().includes(resolve(entry))) process.exit(0);
  let watcher = isChild || (!isParent && mentionsNodeTest(entry)) ? watchFile(entry, isChild) : undefined;
  let startsOthers = false;

  Reflect.set(Readable.prototype, 'emit', function (this: Readable, type: string | symbol, ...args: unknown[]) {
    if (typeof type === 'string' && type.startsWith('test:') && this.constructor.name === 'TestsStream') {
      const event = args[0] as TestEvent;
      // A test that stands for a whole file runs in a process of its own, which reports for itself.
      startsOthers ||= type === 'test:enqueue' && event.nesting === 0 && resolve(event.name) === event.file;
      if (startsOthers) delete process.env.BENCH_PROBE_NESTED;
      else if (type === 'test:enqueue') watcher ??= watchFile(isParent ? undefined : entry, false);
      if (!startsOthers) watcher?.(type, event);
    }
    return Stream.prototype.emit.call(this, type, ...args);
  });
}

function mentionsNodeTest(file: string): boolean {
  try {
    return /(from |require\()['"]node:test['"]/.test(readFileSync(file, 'utf8'));
  } catch {
    return false;
  }
}

function statusOf(type: string, { skip, todo, expectFailure }: TestEvent): TestStatus {
  if (skip !== undefined && skip !== false) return 'skipped';
  if (todo !== undefined && todo !== false) return 'xfailed';
  return type === 'test:fail' ? 'failed' : expectFailure ? 'xfailed' : 'passed';
}

/** @param entry the file that this process runs; undefined when it runs several */
function watchFile(entry: string | undefined, isChild: boolean): (type: string, event: TestEvent) => void {
  const unit = entry ? pathOf(realpathSync(entry)) : 'node:test';
  const names: string[] = [];
  let [results, failures, hasEnded, hasThrown] = [0, 0, false, false];
  begin(unit);
  const nodeTest: object = process.getBuiltinModule?.('node:test') ?? {};
  const checkFunctions = guardFunctions('node:test.', nodeTest, ['test', 'it', 'describe', 'suite']);

  // A test file may end its own process, and so may Node. Any other code cuts the tests short.
  const exit = process.exit;
  process.exit = (code) => {
    const caller = new Error().stack?.split('\n')[2] ?? '';
    hasEnded ||= /[( ]node:internal\/test_runner/.test(caller) || (entry !== undefined && caller.includes(`${entry}:`));
    return exit(code);
  };
  process.on('beforeExit', () => {
    hasEnded = true;
  });
  process.on('uncaughtExceptionMonitor', () => {
    hasThrown ||= results === 0;
  });
  process.on('exit', (code) => {
    if (failures === 0 && (hasThrown || code !== 0)) report({ type: 'unloaded', unit });
    else if (!hasEnded) return;
    // To `node --test`, a file of plain assertions is one test.
    else if (results === 0 && isChild) report({ type: 'test', file: unit, names: [], status: 'passed' });
    tryAssertions();
    checkFunctions();
    report({ type: 'ended', unit });
  });

  return (type, event) => {
    if (type === 'test:start') names.splice(event.nesting, Infinity, event.name);
    if (type !== 'test:pass' && type !== 'test:fail') return;
    const status = statusOf(type, event);
    const { type: kind, error } = event.details ?? {};
    // Report a suite only when it was skipped or failed for a reason of its own.
    if (kind === 'suite' && (status === 'passed' || error?.failureType === 'subtestsFailed')) return;
    results++;
    if (status === 'failed') failures++;
    const file = entry ? unit : pathOf(event.file ?? '');
    report({ type: 'test', file, names: [...names.slice(0, event.nesting), event.name], status });
  };
}

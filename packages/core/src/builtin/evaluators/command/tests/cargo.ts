import { stripVTControlCharacters } from 'node:util';
import type { ProbeRecord, TestStatus } from './protocol.js';

const TARGET = /^ +(?:Running (unittests )?(\S+) \(.*\)|Doc-tests \S+)$/gm;
const NOT_COMPILED = /^error: could not compile `([^`]+)`(?: \(test "([^"]+)"\))?/gm;
/** A test's result line. With `--nocapture`, the test's output can come before it, and after the dots. */
const TEST = /test (\S+|\S+ - .*?\(line \d+\))(?: - (?:should panic|compile(?: fail)?))? \.\.\. (ok|FAILED|ignored)?/g;
const DOC_TEST = /^(\S+) - (.*?) ?\(line \d+\)$/;

/** Reads what `cargo test` prints, since its JSON needs a nightly compiler. */
export function cargoRecords(printed: string): ProbeRecord[] {
  const text = stripVTControlCharacters(printed);
  const targets = [...text.matchAll(TARGET)];
  return [
    { type: 'launched', runner: 'cargo test' },
    ...[...text.slice(0, targets[0]?.index).matchAll(NOT_COMPILED)].map(
      ([, crate = '', test]): ProbeRecord => ({ type: 'unloaded', unit: test ? `tests/${test}.rs` : crate }),
    ),
    ...targets.flatMap(({ index, 1: isInSource, 2: path = 'doc-tests' }, at) =>
      targetRecords(text.slice(index, targets[at + 1]?.index), path, Boolean(isInSource)),
    ),
  ];
}

function targetRecords(text: string, unit: string, isInSource: boolean): ProbeRecord[] {
  const planned = /^running (\d+) tests?$/m.exec(text)?.[1];
  // A target with `harness = false` is judged by the exit code.
  if (planned === undefined) return [];
  const [results = '', ...failures] = text.split(/^failures:$/m);
  const failed = new Set(failures.at(-1)?.match(/(?<=^ {4})\S.*$/gm));
  const summary = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/m.exec(failures.at(-1) ?? results);
  const hasEnded = summary?.slice(1).reduce((sum, count) => sum + Number(count), 0) === Number(planned);
  const tests = [...results.matchAll(TEST)].flatMap(([, name = '', word]): ProbeRecord[] => {
    if (!word && !hasEnded) return [];
    const status: TestStatus =
      word === 'FAILED' || failed.has(name) ? 'failed' : word === 'ignored' ? 'skipped' : 'passed';
    const [, file, item = ''] = DOC_TEST.exec(name) ?? [];
    // The id leaves out the line number, which changes with any edit above the test.
    if (file)
      return [{ type: 'test', id: `${file} - ${item}`, aliases: [name], file, names: [`${item} (doc)`], status }];
    const place = isInSource ? { names: [unit, ...name.split('::')] } : { file: unit, names: name.split('::') };
    return [{ type: 'test', id: `${unit}::${name}`, aliases: [name], ...place, status }];
  });
  return [{ type: 'begun', unit }, ...tests, ...(hasEnded ? [{ type: 'ended', unit } as const] : [])];
}

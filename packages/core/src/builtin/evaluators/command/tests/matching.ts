import { posix } from 'node:path';
import { cached } from '../../../../system/data/cached.js';
import type { Test } from './report.js';

const SEPARATORS = [' > ', ' › ', ' ', '::', '.', '/', '#'];

function grouped<Item>(items: Iterable<Item>, keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) cached(groups, key, () => []).push(item);
  }
  return groups;
}

/**
 * Pairs each test of one run with the same test in another. Ids that hold a time, a path or a random value differ
 * between runs, so tests with no equal id are paired in order: first by title within a file, and then among the
 * computed titles of a file or of a parametrized function.
 */
export function pairTests(tests: readonly Test[], others: readonly Test[]): Map<Test, Test> {
  const pairs = new Map<Test, Test>();
  const unpaired = new Set(others);
  // A grader may copy the tests to a temporary folder.
  const place = ({ file, names }: Test): string =>
    file?.startsWith('/') ? posix.basename(file) : (file ?? names[0] ?? '');
  const family = (test: Test): string[] => {
    if (test.file === undefined) return [test.isGenerated ? test.names.slice(0, 2).join(' ') : withoutNumbers(test.id)];
    // In Python, only the parameters of one function stand in for each other.
    const [, parametrized = ''] = /^(\w+)\[/.exec(test.names.at(-1) ?? '') ?? [];
    return test.isGenerated ? [`${place(test)} ${parametrized}`] : [];
  };
  for (const keysOf of [({ id }: Test) => [id], (test: Test) => [`${place(test)} ${test.names.at(-1)}`], family]) {
    const candidates = grouped(unpaired, keysOf);
    for (const test of tests.filter((test) => !pairs.has(test))) {
      const other = candidates.get(keysOf(test)[0] ?? '')?.shift();
      if (!other) continue;
      pairs.set(test, other);
      unpaired.delete(other);
    }
  }
  return pairs;
}

/** A JUnit file does not say which titles are computed, so any word with a digit in it may be. */
const withoutNumbers = (id: string): string => id.replace(/\[.*\]|[\w-]*\d[\w-]*/gs, '0');

/**
 * What SWE-bench's log parsers make of a pytest id. They end it at its first space or join its words with single
 * spaces, and some shorten a parameter that is an absolute path to its last part.
 */
function publishedForms(id: string): string[] {
  const words = id.split(/\s+/);
  const [first = ''] = words;
  return id.includes('[') ? [first, words.join(' '), first.replace(/\[\/(?!\/)[^*]*(\/[^/*]*\]).*$/, '[$1')] : [];
}

/** Returns a function that finds the tests that a task names: by id, by trailing parts, as published or by prefix. */
export function testFinder(tests: readonly Test[]): (name: string) => Test[] {
  const exact = grouped(tests, ({ id, aliases = [] }) => [id, id.replace(/ #\d+$/, ''), ...aliases]);
  const byEnding = grouped(tests, ({ file, names }) => {
    const module = file?.endsWith('.py') ? [[file.slice(0, -3).replaceAll('/', '.'), ...names]] : [];
    const parts = [file ?? [], names].flat();
    const endings = [...parts.map((_, from) => parts.slice(from)), ...module];
    // A function's name stands for all of its parameters.
    return endings
      .flatMap((ending) => SEPARATORS.map((separator) => ending.join(separator)))
      .flatMap((name) => [name, name.replace(/\[.*\]$/s, '')]);
  });
  const published = grouped(tests, ({ id }) => publishedForms(id));
  const byStart = (name: string): Test[] => (name.includes('[') ? tests.filter(({ id }) => id.startsWith(name)) : []);
  // Converts a pytest id to the dotted form of its JUnit file.
  const dotted = (name: string): string =>
    name.replace(/^[^[]*/, (path) => path.replace('.py::', '.').replace(/::|\//g, '.'));
  return (name) =>
    exact.get(name) ?? byEnding.get(name) ?? byEnding.get(dotted(name)) ?? published.get(name) ?? byStart(name);
}

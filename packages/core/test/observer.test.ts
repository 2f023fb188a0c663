import { expect, test } from 'vitest';
import { Observer } from '../src/stages/observe/observer.js';

const hex = (text) => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');
const exec = (path) => `execve("${hex(path)}", ["${hex(path)}"], []) = 0`;
const open = (path) => `openat(AT_FDCWD<${hex('/work')}>, "${hex(path)}", O_RDONLY) = 3<${hex(path)}>`;
const of = (pid, text) => `[pid ${pid}] ${text}`;
const FORK = 'clone(child_stack=NULL, flags=SIGCHLD';

/** A harness, 1, whose child, 2, is the agent's shell. */
function observe(lines) {
  const cast = { program: '/harness', args: [], env: {}, workspace: '/work', writable: [], named: [], commands: [] };
  const observer = new Observer({ ...cast, helpers: [] }, (text) => text);
  observer.begin(1);
  const start = [exec('/harness'), `${FORK}) = 2`, of(2, exec('/shell'))];
  for (const line of [...start, ...lines, of(1, '+++ exited with 0 +++')]) observer.push(Buffer.from(`${line}\n`));
  const { reads, gap } = observer.end();
  return { paths: reads.map(({ path }) => path), gap };
}

const bothFork = [of(1, `${FORK} <unfinished ...>`), of(2, `${FORK} <unfinished ...>`)];
const bothRead = [of(3, open('/three')), of(4, open('/four'))];

test('a child that runs before two forks return belongs to the one that names it', () => {
  const returns = [
    of(2, "<... clone resumed>) = 9 /* 4 in strace's PID NS */"),
    of(1, "<... clone resumed>) = 8 /* 3 in strace's PID NS */"),
  ];
  expect(observe([...bothFork, ...bothRead, ...returns])).toEqual({ paths: ['/four'], gap: undefined });
});

test('a child whose parent stays in doubt is the agent’s', () => {
  expect(observe([...bothFork, ...bothRead]).paths).toEqual(['/three', '/four']);
});

test.each([
  [`openat(AT_FDCWD, 0x7ffc0000, O_RDONLY) = 3`, /could not tell which file/],
  [`pivot_root("${hex('.')}", "${hex('.')}") = 0`, /mounted under other names/],
  ['seccomp(SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, 0x1) = 3', /taken from the tracer/],
])('%s leaves a gap when the agent calls it, and none when the harness does', (call, gap) => {
  expect(observe([of(2, call)]).gap).toMatch(gap);
  expect(observe([of(1, call)]).gap).toBeUndefined();
});

test('past the bound on memory there is a gap, and no more is kept', () => {
  const long = `/${'x'.repeat(4000)}`;
  const [before, after] = of(2, `openat(AT_FDCWD, 0x1, O_RDONLY) = 3<${hex(long)}|>`).split('|');
  const { paths, gap } = observe(Array.from({ length: 9000 }, (_, index) => before + hex(String(index)) + after));
  expect(gap).toMatch(/more files than can be recorded/);
  expect(paths.length).toBeLessThan(9000);
});

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, release, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { ROOT, TOOLS } from './contestant.js';

const ask = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: 'utf8' }).trim();

/** By the start of a contestant's name: the stamp that its installer left, which names the pinned version. */
const INSTALLED = ['promptfoo', 'coder-eval', 'pi'];

export function describeMachine(scratch: string, names: Set<string>): string[] {
  const programs = new Set([...names].map((name) => name.split(' ')[0]));
  const versions = [
    `bench ${ask('git', '-C', ROOT, 'describe', '--always', '--dirty', '--exclude=*')}`,
    `Node ${process.versions.node}`,
    ...(names.has('pi') || names.has('bench run, bubblewrap') ? [ask('bwrap', '--version')] : []),
    ...INSTALLED.filter((name) => programs.has(name)).map((name) => {
      const stamp = readFileSync(join(TOOLS, 'stamps', name), 'utf8');
      return `${name} ${stamp.match(/(?:@|==)(\d\S*)/)?.[1]}`;
    }),
  ];
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const fileSystem = ask('df', '--output=fstype', scratch).split('\n').at(-1);
  return [`Machine: ${hardware}, ${type()} ${release()}, ${fileSystem}.`, `Versions: ${versions.join(', ')}.`];
}

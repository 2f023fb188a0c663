// What a contestant is, and how one run of it is measured.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { removeFolder } from '@bench/core/system';
import type { Sample } from './table.js';

/** The folders of one run. `input` is shared by the contestant's runs, and the others are new and empty. */
interface Places {
  input: string;
  output: string;
  home: string;
  temp: string;
}

interface Command {
  argv: string[];
  /** `input` by default. */
  cwd?: string;
  env?: Record<string, string>;
  /** For a program that runs until its input is closed: what it reads, and what it prints when it has finished. */
  dialogue?: { stdin: string; until: string };
  /** Throws unless the work was really done. Not timed. */
  check(stdout: string): void;
  close?(): Promise<void>;
}

export interface Contestant {
  name: string;
  cases: number;
  /** How often it runs in each round, where a single run is short; `once` runs in the first round alone. */
  runs?: number | 'once';
  /** Writes the workload. Not timed. */
  prepare?(input: string): void;
  command(places: Places): Command | Promise<Command>;
}

export const ROOT = join(import.meta.dirname, '../..');
export const TOOLS = join(ROOT, '.tools');

const PATH = [join(TOOLS, 'bin'), dirname(process.execPath), '/usr/bin', '/bin'].join(':');
const GNU_TIME = execFileSync('bash', ['-c', 'type -P time'], { encoding: 'utf8' }).trim();

export function write(file: string, content: string | Buffer, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { mode });
}

export async function sample(contestant: Contestant, input: string, scratch: string): Promise<Sample> {
  const places = { input, output: join(scratch, 'output'), home: join(scratch, 'home'), temp: join(scratch, 'temp') };
  for (const dir of Object.values(places)) mkdirSync(dir, { recursive: true });
  const command = await contestant.command(places);
  try {
    const { stdout, ...measured } = await time(command, places, join(scratch, 'usage'));
    command.check(stdout);
    return measured;
  } catch (cause) {
    throw new Error(`${contestant.name} did not do its work`, { cause });
  } finally {
    await command.close?.();
    removeFolder(scratch);
  }
}

async function time({ argv, cwd, env, dialogue }: Command, { input, home, temp }: Places, usageFile: string) {
  const start = performance.now();
  const child = spawn(GNU_TIME, ['--format', '%U %S %M', '--output', usageFile, ...argv], {
    cwd: cwd ?? input,
    env: { PATH, HOME: home, TMPDIR: temp, LANG: 'C.UTF-8', NO_COLOR: '1', ...env },
  });
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    stdout += chunk;
    if (dialogue && stdout.includes(dialogue.until)) child.stdin.end();
  });
  if (dialogue) child.stdin.write(dialogue.stdin);
  else child.stdin.end();
  const [stderr] = await Promise.all([text(child.stderr), once(child, 'close')]);
  const wall = (performance.now() - start) / 1000;
  if (child.exitCode !== 0) {
    throw new Error(`${argv[0]} ended with ${child.exitCode}\n${stdout.slice(-2000)}\n${stderr.slice(-2000)}`);
  }
  const [user, system, kibibytes] = readFileSync(usageFile, 'utf8').split(' ');
  return { stdout, wall, cpu: Number(user) + Number(system), memory: Number(kibibytes) / 1024 };
}

import { basename, dirname } from 'node:path';
import type { Trial } from '../../context/trial.js';
import { Invocation } from './invocation.js';
import { judgeProductArguments, productArguments } from './product.js';
import { INERT, PROGRAMS } from './programs.js';

const MAX_WORD_LENGTH = 10_000;
const SYSTEM_PROGRAMS = ['/bin', '/usr/bin', '/usr/local/bin'];
const SHELL_OPTIONS = /^([-+][eux]*o?|pipefail|errexit|nounset|xtrace)$/;

/** Variables that change neither where a shell looks nor what a program loads. Lower-case names are a script's own. */
export function isHarmlessVariable(name: string): boolean {
  const isOwn = /^[a-z_][a-z\d_]*$/.test(name) && !/^(cd|f)?path$|^npm_/.test(name);
  return isOwn || /^(LC_\w+|LANG|TZ|CI|DEBUG|TERM|COLUMNS|(NO|FORCE)_COLOR)$/.test(name);
}

/** The name of a program that is taken to be the system's own. */
function programName(word: string): string {
  return SYSTEM_PROGRAMS.includes(dirname(word)) ? basename(word) : word;
}

/** Whether a command reads no file. `printf -v` and `test -v` do not qualify: they access shell variables. */
export function isInert([name = '', ...args]: readonly (string | undefined)[]): boolean {
  if (name === 'printf' && (args[0] ?? '-v').startsWith('-v')) return false;
  return INERT.has(programName(name)) && !(name !== 'echo' && args.includes('-v'));
}

/** The command that a wrapper such as `timeout 5` runs. */
function wrapped(name: string, args: string[]): string[] | undefined {
  let rest: string[] | undefined;
  if (['command', 'exec', 'nice', 'nohup', 'time'].includes(name)) rest = args;
  if (name === 'timeout' && /^[\d.]+[smh]?$/.test(args[0] ?? '')) rest = args.slice(1);
  if (name === 'env') {
    const start = args.findIndex((word) => !word.includes('=') || !isHarmlessVariable(word.split('=')[0] ?? ''));
    rest = start < 0 ? [] : args.slice(start);
  }
  return rest?.[0]?.startsWith('-') ? undefined : rest;
}

/** Judges a command whose words, in `run.args`, are all known. Returns the script that it gives to a shell, if any. */
export function judgeCommand(trial: Trial, run: Invocation): string | undefined {
  const [first, ...args] = run.args;
  if (first === undefined) return undefined;
  const name = programName(first);
  const withArguments = (words: string[]) => new Invocation(words, run.context, run.folders, run.hasInput);
  const handed = productArguments(trial, run);
  const inner = wrapped(name, args);
  const rule = PROGRAMS.get(name);

  if (handed) judgeProductArguments(run, handed);
  else if (inner) return judgeCommand(trial, withArguments(inner));
  else if (rule && args.some(({ length }) => length > MAX_WORD_LENGTH)) run.unsure('has a word too long to judge');
  else if (rule) rule(withArguments(args));
  else if (/^(ba|da|z)?sh$/.test(name) && /^-[elux]*c[elux]*$/.test(args[0] ?? '') && /^[^-+]/.test(args[1] ?? '')) {
    return args[1];
  } else if (!isInert(run.args) && !isHarmlessBuiltin(name, args)) {
    run.unsure(`runs ${first}, and its words do not tell what that reads`);
  }
  return undefined;
}

function isHarmlessBuiltin(name: string, args: string[]): boolean {
  if (name === 'command') return /^-[vV]$/.test(args[0] ?? '');
  if (name === 'set') return args.every((word) => SHELL_OPTIONS.test(word));
  if (name === 'read') return args.every((word) => word === '-r' || isHarmlessVariable(word));
  return (name === 'export' || name === 'unset') && args.every((word) => isHarmlessVariable(word.split('=')[0] ?? ''));
}

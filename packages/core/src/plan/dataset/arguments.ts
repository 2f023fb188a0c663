import { basename } from 'node:path';
import type { ProblemDetail } from '../scope/scope.js';
import { replaceFields, usesRow } from './references.js';

/** Linux's limit on the length of one argument. */
const MAX_ARGUMENT_KIB = 128;

const SHELL = /^((ba|da|z|k|a|c|tc|fi)?sh)$/;
const PYTHON = /^(python|pypy)[\d.]*$/;
const INTERPRETER =
  /^(node|nodejs|tsx|ts-node|deno|bun|(perl|ruby|php|lua)[\d.]*|Rscript|julia|pwsh|osascript|[gmn]?awk|sed|jq|yq)$/;
/** Programs that may run any of their arguments as a script. */
const EVALUATES = /^(ssh|su|watch|parallel|make|sqlite3|psql|mysql)$/;
/** Programs that run the command which follows their own options. */
const WRAPPER = /^(env|timeout|nice|nohup|time|stdbuf|setsid|xargs|sudo|flock|npx|npm|pnpm|yarn|uvx?)$/;
const WRAPPER_SETTING = /^(-|[\d.]+[smhd]?$|\w+=|(run|exec)$)/;
const WRAPPER_SCRIPT_FLAG = /^(-c|--call|--command|-S|--split-string)(=|$)/;
const SCRIPT_FLAG = /^(-[a-zA-Z]*[ceEpr]|--(eval|print|command|expression)|-Command|eval)$/;
const SCRIPT_FILE = /\.([cm]?[jt]sx?|py|rb|pl|php|lua|sh|R|jl|ps1|awk)$/;
const PRELOAD_FLAG = /^(-r|--(require|import|loader))$/;

/**
 * What a word of a command is to the program that gets it.
 * `operand`: text, wherever it starts. `argument`: text, unless it starts like an option.
 */
type Role = 'program' | 'script' | 'operand' | 'argument';

function roleOf(words: readonly string[], at: number): Role {
  const before = words.slice(0, at);
  const word = words[at] ?? '';
  const start = before.findIndex((earlier) => !WRAPPER.test(basename(earlier)) && !WRAPPER_SETTING.test(earlier));
  if (start < 0) {
    if (before.some((earlier) => WRAPPER_SCRIPT_FLAG.test(earlier))) return 'script';
    return at > 0 && /^\w+=/.test(word) ? 'operand' : 'program';
  }
  if (EVALUATES.test(basename(before[start] ?? ''))) return 'script';
  if (basename(words[0] ?? '') === 'flock' && before.at(-1) === '-c') return 'script';
  let role: Role = before.includes('--') || before[start]?.includes('{{task_dir}}') ? 'operand' : 'argument';
  for (let index = start; index < at; index++) {
    const name = basename(before[index] ?? '');
    if (![SHELL, PYTHON, INTERPRETER].some((kind) => kind.test(name))) continue;
    if (name === 'jq') return before.at(-2) === '--arg' ? 'operand' : 'script';
    const script = scriptAfter(before, index);
    if (script === undefined) return 'script';
    const inline = SCRIPT_FLAG.test(before[script - 1] ?? '');
    if (INTERPRETER.test(name) && (inline || !SCRIPT_FILE.test(before[script] ?? ''))) {
      // These interpreters read options after their script too, and an option may supply another script.
      if (!before.includes('--') && (SCRIPT_FLAG.test(before.at(-1) ?? '') || word.startsWith('-'))) return 'script';
    } else role = 'operand';
    // A shell's next word is $0, which is often the shell's name again.
    index = inline && SHELL.test(name) ? script + 1 : script;
  }
  return role;
}

/** The position of the interpreter's script, inline or a file. A word after an option may be that option's value. */
function scriptAfter(words: readonly string[], index: number): number | undefined {
  const isOption = (word: string): boolean => /^([-+]|eval$)/.test(word);
  const found = words.findIndex((word, at) => {
    const previous = words[at - 1] ?? '';
    if (at <= index || isOption(word) || PRELOAD_FLAG.test(previous)) return false;
    if (!isOption(previous) || SCRIPT_FLAG.test(previous) || /^(-m|--)$/.test(previous)) return true;
    return SCRIPT_FILE.test(word) && !isOption(words[at + 1] ?? '');
  });
  return found < 0 ? undefined : found;
}

export const INTO_SCRIPT: ProblemDetail = {
  kind: 'security',
  message: "would splice a row's text into a script, where it could run as code",
  fix: `give it as an argument of its own, after the script: [sh, -c, 'grep -F -- "$1" out.txt', sh, '{{row.FIELD}}']`,
};

export const AS_PROGRAM: ProblemDetail = {
  kind: 'security',
  message: 'would let a row choose the program',
  fix: "write the command as a list that names its program, with the row's text as an argument",
};

const stepsUp = (word: string): number => word.split(/[/=]/).filter((step) => step === '..').length;

/** The problem, if the row's text could act as more than plain data in word `at` of a command. */
export function argumentFault(words: readonly string[], at: number, filled: string): ProblemDetail | undefined {
  const written = words[at] ?? '';
  if (!usesRow(written)) return undefined;
  const role = roleOf(words, at);
  if (role === 'program') return AS_PROGRAM;
  if (role === 'script') return INTO_SCRIPT;
  const plain = replaceFields(written, () => 'x');
  const begins = (mark: string): boolean => filled.startsWith(mark) && !plain.startsWith(mark);
  if (/\/|\{\{(task_dir|\w+_(path|root))\}\}/.test(plain) && (begins('/') || stepsUp(filled) > stepsUp(plain))) {
    const fix = 'keep ".." and a leading "/" out of a field that is part of a path';
    return { kind: 'security', message: `the row's text leads out of the path "${written}"`, fix };
  }
  if (role === 'argument' && begins('-'))
    return { message: 'the text of the row starts with "-", and would be read as an option', fix: 'put -- before it' };
  const fix = 'give it to the command in a file';
  if (filled.includes('\0')) return { message: 'an argument cannot hold a NUL character', fix };
  if (Buffer.byteLength(filled) >= MAX_ARGUMENT_KIB * 1024)
    return { message: `is longer than the limit of ${MAX_ARGUMENT_KIB} KiB for an argument`, fix };
  return undefined;
}

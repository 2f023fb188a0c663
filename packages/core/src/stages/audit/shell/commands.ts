import { basename, resolve } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import type { ToolCallRecord } from '../../../spec/stored/events.js';
import { statOf } from '../../../system/files/paths.js';
import type { Audit } from '../reads/calls.js';
import { absolute, from } from '../reads/links.js';
import type { FileAccess } from '../reads/tracker.js';
import { expand, type ShellContext } from './words.js';

const MAX_COMMAND_LENGTH = 2 ** 20;

const names = (list: string): Set<string> => new Set(list.split(' '));
const READERS = names('base64 cat cmp cp cut diff head less nl od sort strings tac tail uniq wc');
/** Their first operand is a pattern or a program. */
const FILTERS = names('awk grep jq rg sed');
const READ_NOTHING = names(': [ chmod echo exit false mkdir printf pwd rm sleep test touch tr true which');
/** With one of these, a search skips some files, or the operands are not where they usually are. */
const UNUSUAL_OPTION = /^(-[efgt]|--(include|exclude|glob|type|regexp|file))/;

/**
 * Records the files that a shell command plainly names, for a trial whose system calls were not observed. It can show
 * that something was read, and never that nothing else was. Every branch counts, whether or not it was taken.
 */
export function recordNamedReads({ trial, tracker, findings }: Audit, call: ToolCallRecord, command: string): void {
  const isRefused = call.status === 'refused';
  const unsure = (): void => void (isRefused || findings.markOpaque(command));
  const access: FileAccess = { by: command, call: call.ordinal, outcome: isRefused ? 'failed' : 'tried', unsure };
  const variables = new Map(Object.entries({ HOME: trial.folders.home, TMPDIR: trial.folders.temp }));
  const cwd = resolve(absolute(trial.folders, call.target.cwd ?? '.'));
  try {
    if (command.length > MAX_COMMAND_LENGTH) unsure();
    else visit(parse(command), { cwd, variables, tracker, access });
  } catch {
    unsure();
  }
}

/** A `cd` changes `shell.cwd` for the commands that follow it. */
function visit(node: SyntaxNode, shell: ShellContext): void {
  if (node.type === 'Script' && node.errors?.length) shell.access.unsure('is malformed');
  const isOwnShell = node.type === 'Subshell' || node.type === 'Script';
  const inner = isOwnShell ? { ...shell } : shell;
  forEachChild(node, (child) => visit(child, inner));
  if (node.type === 'Redirect' && node.operator === '<' && node.target) read(wordsOf([node.target], shell), shell);
  if (node.type === 'Command' && node.name) run(node, shell);
}

function wordsOf(words: readonly Word[], shell: ShellContext): string[] {
  return words.flatMap((word) => {
    const expanded = expand(word, shell);
    if (!expanded) shell.access.unsure('has a word whose value only running it would tell');
    return expanded ?? [''];
  });
}

function run({ name, args }: Command, shell: ShellContext): void {
  const program = basename(name?.value ?? '');
  if (READ_NOTHING.has(program)) return;
  const words = wordsOf(
    args.filter((word) => word.type === 'Word'),
    shell,
  );
  const options = words.filter((word) => word.startsWith('-'));
  // A number is taken for an option's value.
  const operands = words.filter((word) => !/^(-|\d+$)/.test(word));
  const { tracker, access, cwd } = shell;

  if (program === 'cd') {
    const folder = resolve(cwd, operands[0] ?? shell.variables.get('HOME') ?? '.');
    if (statOf(tracker.links.resolve(folder))?.isDirectory()) shell.cwd = folder;
  } else if (/^(ba|da|z)?sh$/.test(program) && /^-\w*c$/.test(words[0] ?? '')) {
    visit(parse(words[1] ?? ''), shell);
  } else if (program === 'ls') {
    const folders = (operands.length > 0 ? operands : ['.']).filter(Boolean).map((word) => from(cwd, word));
    for (const folder of folders)
      if (!statOf(tracker.links.resolve(folder))?.isFile()) tracker.path(folder, access, true);
  } else if (READERS.has(program)) {
    read(program === 'cp' ? operands.slice(0, -1) : operands, shell);
  } else if (FILTERS.has(program) && !options.some((option) => UNUSUAL_OPTION.test(option))) {
    const files = operands.slice(1);
    const descends = program === 'rg' || (program === 'grep' && options.some((option) => /^-\w*r/i.test(option)));
    if (!descends) read(files, shell);
    else for (const word of files.length > 0 ? files.filter(Boolean) : ['.']) tracker.tree(from(cwd, word), access);
  } else {
    access.unsure(`runs ${program}`);
  }
}

function read(words: readonly string[], { tracker, access, cwd }: ShellContext): void {
  for (const word of words) if (word) tracker.path(from(cwd, word), access);
}

import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { containsPath, statOf } from '../../../system/files/paths.js';
import { from } from '../reads/links.js';
import type { Invocation } from './invocation.js';
import { pathsIn, splitArguments } from './operands.js';
import { du, find, grep, ls, ripgrep, tree } from './searches.js';

type ProgramRule = (run: Invocation) => void;

/** Programs that reveal no file's content and list no folder, whatever their arguments. */
export const INERT = new Set(
  `: [ basename chmod dirname echo exit expr false id kill mkdir mktemp printenv printf pwd readlink realpath rmdir seq
  sleep stat test touch tr true type uname wait which whoami`.split(/\s+/),
);

const READERS = `base32 base64 cat cksum cmp column comm cut date expand fmt fold head hexdump join nl od paste rev
  strings tac tail`.split(/\s+/);

const ADDRESS = String.raw`(?:\d+|\$|/(?:[^/\\\n[]|\\.|\[[^\]/\n[]+\])*/)`;
const FIELD = String.raw`(?:(?!\1)[^\\\n[]|\\.|\[(?:(?!\1)[^\]\n[])+\])*`;
const SED_COMMAND = new RegExp(
  String.raw`^\s*(?:${ADDRESS}(?:,\+?${ADDRESS})?)?\s*!?(?:[pdq=]|s([/|#,@:])${FIELD}\1(?:(?!\1)[^\\\n]|\\.)*\1[gipI\d]*) *(?:[;\n]|$)`,
);
const MAX_SED_SCRIPT = 2000;

const GIT_COMMANDS = 'add branch checkout commit diff init log ls-files restore rev-parse show stash status'.split(' ');

const reader: ProgramRule = (run) => void run.mayRead(run.args);

/** The rule for a program that reads its arguments, but with these options also reads or runs something else. */
function readerBut(...options: string[]): ProgramRule {
  return (run) => {
    if (splitArguments(run.args).has(...options)) run.unsure('takes its paths or programs from elsewhere');
    reader(run);
  };
}

/** Extends a rule for a program that may also write to one of the files that it is given. */
function filter(rule: ProgramRule): ProgramRule {
  return (run) => {
    rule(run);
    run.writes(run.args.flatMap(pathsIn));
  };
}

/** Whether a sed script only prints, deletes and substitutes. Any other could read a file or run a command. */
function isPlainSed(script: string): boolean {
  let rest = script;
  while (rest.trim() !== '' && rest.length <= MAX_SED_SCRIPT) {
    const command = SED_COMMAND.exec(rest)?.[0];
    if (!command) return false;
    rest = rest.slice(command.length);
  }
  return rest.trim() === '';
}

function sed(run: Invocation): void {
  const { operands, has, valuesOf } = splitArguments(run.args, 'e f l expression file');
  const scripts = has('e', 'expression') ? valuesOf('e', 'expression') : operands.splice(0, 1);
  if (has('f', 'file') || !scripts.every(isPlainSed)) run.unsure('gives sed a script that could read any file');
  if (has('i', 'in-place')) run.writes(operands);
  run.reads(operands);
}

function awk(run: Invocation): void {
  const { operands, options } = splitArguments(run.args, 'F v');
  const [program = '', ...files] = operands;
  const isPlain = !/getline|system|ARG[VC]|SYMTAB|@|(?<!\|)\|(?!\|)/.test(program) && !/print.*>/s.test(program);
  if (!isPlain || options.some(({ name }) => !'Fv'.includes(name)))
    run.unsure('gives awk a program that could read any file');
  run.reads(files);
}

function jq(run: Invocation): void {
  if (run.args.some((word) => /\b(import|include|modulemeta)\b/.test(word))) run.unsure('has jq load a module');
  const program = run.args.findIndex((word) => !word.startsWith('-'));
  const isFromFile = splitArguments(run.args).has('f', 'from-file', 'run-tests');
  if (isFromFile) run.unsure('gives jq a program in a file');
  run.mayRead(run.args.filter((_, index) => index !== program));
}

function curl(run: Invocation): void {
  const isLocal = (word: string): boolean => /file:|^[^/\s"]*[{[][^\s"]*:\/|=[@<].*[;,"]/i.test(word);
  const { has } = splitArguments(run.args, 'd H X o w u m A F');
  if (has('K', 'config', 'T', 'upload-file', 'proto-default', 'variable') || run.args.some(isLocal)) {
    run.unsure('may have curl read a file');
  }
  filter(reader)(run);
}

function diff(run: Invocation): void {
  run.mayRead(run.args);
  run.descends(
    run.args.flatMap(pathsIn).filter((path) => run.exists(path)),
    { followsLinks: true },
  );
}

/** The sources of cp, mv or ln, each with its destination. */
function transfers(run: Invocation): { source: string; place: string }[] {
  const { operands, valuesOf, has } = splitArguments(run.args, 't S target-directory suffix');
  const [folder] = valuesOf('t', 'target-directory');
  const last = folder ?? (operands.length > 1 ? operands.pop() : undefined) ?? '.';
  const named = join(run.real(dirname(last)), basename(last));
  // The audit runs afterwards, so a link at the destination may be the one that this command made.
  const isFolder = statOf(named)?.isDirectory() && !lstatSync(named).isSymbolicLink() && !has('T');
  const isInto = folder !== undefined || operands.length > 1 || last.endsWith('/') || isFolder;
  const all = operands.map((source) => ({ source, place: isInto ? join(run.real(last), basename(source)) : named }));
  run.writes([last, ...all.map(({ place }) => place)]);
  return all;
}

function cp(run: Invocation): void {
  const followsLinks = splitArguments(run.args).has('L', 'dereference');
  run.descends(
    transfers(run).map(({ source }) => source),
    { followsLinks },
  );
}

function mv(run: Invocation): void {
  const sources = transfers(run).map(({ source }) => source);
  run.descends(sources.filter((source) => !run.isOwn(source)));
  run.removes(sources);
}

/** Remembers each link, since it may be gone by the time of the audit. */
function ln(run: Invocation): void {
  const { has } = splitArguments(run.args, 't S');
  const { tracker, cwd } = run.context;
  for (const { source, place } of transfers(run)) {
    if (!has('s', 'symbolic')) {
      run.reads([source]);
      continue;
    }
    const target = from(has('r', 'relative') ? cwd : dirname(place), source);
    // A link can be moved, or replaced, in more ways than are followed here.
    if (!containsPath(run.folders.workspace, run.real(target)) || source.includes('..')) {
      run.unsure('makes a link that may lead out of the workspace');
    }
    run.writes([target]);
    if (run.context.access.outcome === 'tried') tracker.links.made.set(place, target);
  }
}

function git(run: Invocation): void {
  const [command = '', ...rest] = run.args[0] === '--no-pager' ? run.args.slice(1) : run.args;
  const paths = rest.flatMap(pathsIn);
  const isPlain = GIT_COMMANDS.includes(command) && containsPath(run.folders.workspace, run.real('.'));
  if (!isPlain || splitArguments(rest).has('no-index', 'template', 'separate-git-dir', 'output')) {
    run.unsure('has git do more than work on the workspace');
  }
  run.descends(paths.filter((path) => !run.isOwn(path) && (command === 'diff' || run.exists(path))));
}

/** A rule for what each well-known program reads. Any other program is opaque to the audit. */
export const PROGRAMS: ReadonlyMap<string, ProgramRule> = new Map<string, ProgramRule>([
  ...READERS.map((name) => [name, reader] as const),
  ...['md5sum', 'sha1sum', 'sha256sum', 'sha512sum', 'shasum'].map((name) => [name, readerBut('c', 'check')] as const),
  ...['awk', 'gawk', 'mawk'].map((name) => [name, awk] as const),
  ...['grep', 'egrep', 'fgrep'].map((name) => [name, grep] as const),
  ...['dd', 'uniq', 'xxd'].map((name) => [name, filter(reader)] as const),
  ['file', readerBut('f', 'files-from')],
  ['sort', filter(readerBut('files0-from', 'compress-program'))],
  ['wc', readerBut('files0-from')],
  ['rm', (run) => run.removes(splitArguments(run.args).operands)],
  ['tee', (run) => run.writes(run.args)],
  ['rg', ripgrep],
  ...Object.entries({ cp, curl, diff, du, find, git, jq, ln, ls, mv, sed, tree }),
]);

import type { Invocation } from './invocation.js';
import { type Operands, splitArguments } from './operands.js';

const CONTEXT = 'A B C m e f after-context before-context context max-count regexp file';
const GREP_VALUED = `${CONTEXT} d D include exclude exclude-dir exclude-from label directories devices binary-files`;
const RG_VALUED = `${CONTEXT} g t T j M E r d glob iglob type type-not threads max-columns encoding replace max-depth sort sortr color colors max-filesize ignore-file type-add`;

const orHere = (paths: string[]): string[] => (paths.length > 0 ? paths : ['.']);

/** The first operand is the pattern, unless an option gives one. */
function searched(run: Invocation, given: Operands, hasPattern = true): string[] {
  run.reads(given.valuesOf('f', 'file', 'ignore-file'));
  run.mayRead(given.valuesOf('exclude-from'));
  const isGiven = given.options.some(({ name }) => /^(e|f|reg\w*|file)$/.test(name));
  return given.operands.slice(hasPattern && !isGiven ? 1 : 0);
}

/** Where a search starts. If no path exists, it may be an unknown option's value, and `.` may be searched. */
function startsOf(run: Invocation, paths: string[]): string[] {
  if (paths.length > 0 && !paths.some((path) => path === '-' || run.exists(path))) {
    run.context.tracker.tree(run.real('.'), { ...run.context.access, outcome: 'perhaps' });
  }
  return orHere(paths);
}

export function grep(run: Invocation): void {
  const given = splitArguments(run.args, GREP_VALUED);
  const paths = searched(run, given);
  const followsLinks = given.has('R', 'dereference-recursive');
  const recurses =
    given.has('r', 'recursive') || given.valuesOf('d', 'directories').some((how) => how.startsWith('rec'));
  // After an --exclude that comes first, files that match no pattern are searched too.
  const globs = given.options.some(({ name }) => name === 'exclude') ? [] : given.valuesOf('include');
  if (followsLinks || recurses) run.descends(startsOf(run, paths), { followsLinks, globs });
  else run.reads(paths);
}

export function ripgrep(run: Invocation): void {
  const given = splitArguments(run.args, RG_VALUED);
  if (given.has('pre', 'hostname-bin')) run.unsure('has rg run another program');
  const listing = given.options.some(({ name }) => name === 'files');
  const paths = searched(run, given, !listing);
  if (paths.length === 0 && run.hasInput && !listing) {
    // rg searches the folder instead of its input when that input is, say, /dev/null.
    run.context.tracker.tree(run.real('.'), { ...run.context.access, outcome: 'perhaps' });
    return;
  }
  const globs = given.valuesOf('g', 'glob', 'iglob');
  run.descends(startsOf(run, paths), { listing, followsLinks: given.has('L', 'follow'), globs });
}

export function ls(run: Invocation): void {
  const { operands, has } = splitArguments(run.args, 'I w T ignore hide width');
  if (has('d', 'directory')) return;
  if (has('R', 'recursive')) run.descends(orHere(operands), { listing: true, followsLinks: has('L', 'dereference') });
  else run.lists(orHere(operands));
}

export function tree(run: Invocation): void {
  const { operands, has } = splitArguments(run.args, 'L I P');
  if (has('fromfile', 'o', 'H', 'infofile', 'gitfile')) run.unsure('gives tree an option that reads or writes files');
  run.descends(orHere(operands), { listing: true, followsLinks: has('l') });
}

export function du(run: Invocation): void {
  const { operands, has } = splitArguments(run.args, 'd B t max-depth');
  if (has('files0-from', 'X', 'exclude-from')) run.unsure('takes its paths from a file');
  run.descends(orHere(operands), { listing: true, followsLinks: has('L', 'dereference') });
}

export function find(run: Invocation): void {
  const args = run.args.filter((word) => !/^(-[HLP]|--)$/.test(word));
  if (args.some((word) => /^-(exec|ok|files0-from|fprint|fls|delete|[DO])/.test(word))) {
    run.unsure('has find act on what it finds');
  }
  const end = args.findIndex((word) => /^[-(!]/.test(word));
  const starts = orHere(end < 0 ? args : args.slice(0, end));
  const depth = args.includes('-maxdepth') ? args[args.lastIndexOf('-maxdepth') + 1] : undefined;
  const followsLinks = run.args.includes('-L') || args.includes('-follow');
  if (depth === '1') run.lists(starts);
  else if (depth !== '0') run.descends(starts, { listing: true, followsLinks });
}

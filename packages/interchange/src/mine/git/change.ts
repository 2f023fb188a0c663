import { isCode, isTest } from '@bench/core/trial';
import type { Repository } from './repository.js';

const SUBMODULE_MODE = '160000';
const TEST_SUPPORT = /(^|\/)(testdata|spec|__fixtures__|__mocks__)\/|(^|\/)conftest\.py$|\.(snap|test-d\.ts)$/;
const BESIDE_THE_PRODUCT = /^(docs?|examples?|benchmarks?|benches|\.github)\//;

export interface ChangedFile {
  path: string;
  /** A renamed file is one that is deleted and one that is added. */
  status: 'added' | 'modified' | 'deleted';
  role: 'test' | 'source' | 'other';
  /** The lines that were added and removed. For a renamed file, those in which it differs. */
  lines: number;
}

/** What a commit, or a merged branch, does to its first parent. */
export interface Change {
  parent: string;
  commit: string;
  files: ChangedFile[];
  touchesSubmodule: boolean;
}

function roleOf(path: string): ChangedFile['role'] {
  if (isTest(path) || TEST_SUPPORT.test(path)) return 'test';
  return (isCode(path) || /\.(vue|svelte)$/.test(path)) && !BESIDE_THE_PRODUCT.test(path) ? 'source' : 'other';
}

export async function changeOf(repository: Repository, parent: string, commit: string): Promise<Change> {
  const diff = (...options: string[]) => repository.ask('diff-tree', '-r', '-z', ...options, parent, commit);
  const [raw, counts] = await Promise.all([diff('--no-renames', '--raw'), diff('--find-renames', '--numstat')]);
  const lines = new Map<string, number>();
  for (const [, added, removed, path = ''] of counts.matchAll(/(\S+)\t(\S+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g))
    lines.set(path, Number(added) + Number(removed) || 0);
  const entries = [...raw.matchAll(/:(\d+ \d+) \S+ \S+ (\w)\0([^\0]+)\0/g)];
  return {
    parent,
    commit,
    files: entries.map(([, , letter, path = '']) => ({
      path,
      status: letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified',
      role: roleOf(path),
      lines: lines.get(path) ?? 0,
    })),
    touchesSubmodule: entries.some(([, modes]) => modes?.includes(SUBMODULE_MODE)),
  };
}

/** A changed file, with its text. */
export interface FileEdit extends ChangedFile {
  before: string;
  after: string;
  /** The lines that it has now and did not have, nor did a file that the commit deletes. */
  added: string[];
}

/** The edits to the source and to the tests. */
export async function editsOf(repository: Repository, { parent, commit, files }: Change): Promise<FileEdit[]> {
  const edits: FileEdit[] = [];
  for (const file of files.filter(({ role }) => role !== 'other')) {
    const [before = '', after = ''] = await Promise.all([parent, commit].map((at) => repository.textAt(at, file.path)));
    if (!after.includes('\0')) edits.push({ ...file, before, after, added: [] });
  }
  const linesOf = (text: string): string[] => text.split(/\r?\n/);
  const moved = edits.filter(({ status }) => status === 'deleted').flatMap(({ before }) => linesOf(before));
  for (const edit of edits) {
    const known = new Set([...linesOf(edit.before), ...moved].map((line) => line.trim()));
    edit.added = linesOf(edit.after).filter((line) => !known.has(line.trim()));
  }
  return edits;
}

/** The diff of the tests alone. A file that moved in from the source shows as new. */
export function testDiffOf(repository: Repository, { parent, commit, files }: Change): Promise<string> {
  const paths = files.filter(({ role }) => role === 'test').map(({ path }) => path);
  return repository.ask('diff-tree', '-r', '-p', '--find-renames', parent, commit, '--', ...paths);
}

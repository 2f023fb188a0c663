import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import { orUndefined } from '../../system/errors.js';
import { asBytePath, type BytePath, readable } from '../../system/files/manifest.js';
import { statOf } from '../../system/files/paths.js';
import { LFS_STORE, type LfsFiles, lfsObject } from '../../system/git/lfs.js';
import { GIT_ENVIRONMENT, objectFolders } from '../../system/git/repository.js';

const SUBMODULE_MODE = '160000';
const LINK_MODE = '120000';
const MAX_POINTER_BYTES = 1024;
const POINTER =
  /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n(?:.*\r?\n)*?oid sha256:([0-9a-f]{64})\r?\nsize (\d+)/;

/** With these, reading a repository runs none of its programs and writes nothing into it. */
const READ_ONLY = ['safe.directory=*', 'core.hooksPath=/dev/null', 'core.fsmonitor=false', 'core.splitIndex=false'];

/** One commit of one repository. */
export interface GitSource {
  /** The folder with the repository's objects and refs. */
  gitDir: string;
  commit: string;
  /** Unset when the commit has none. */
  lfs?: LfsFiles;
}

interface Submodule extends GitSource {
  /** From the top of the workspace. */
  path: string;
}

/** What a commit needs beside its own objects. */
export interface GitContents extends Pick<GitSource, 'lfs'> {
  /** Nested ones too, each after its parent. Unset when there are none. */
  submodules?: Submodule[];
}

/** An object, a submodule or an LFS file of a commit is not on this machine. */
export class MissingContents extends Error {
  constructor(
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

interface TreeEntry {
  mode: string;
  object: string;
  path: BytePath;
}

/**
 * Finds a commit's submodules and LFS files on this machine. It fetches nothing.
 * @throws MissingContents
 */
export function findContents(repo: string, gitDir: string, commit: string): GitContents {
  const submodules: Submodule[] = [];
  const visit = (source: GitSource, prefix: string): LfsFiles | undefined => {
    const entries = entriesOf(source);
    const checkout = join(repo, prefix);
    for (const { object, path: bytes } of entries.filter(({ mode }) => mode === SUBMODULE_MODE)) {
      const path = posix.join(prefix, readable(bytes));
      const found = placesOf(source, checkout, bytes).find((place) => hasCommit(place, object));
      if (!found) {
        const clone = repo === gitDir ? `clone ${repo}, name the clone here, and in it ` : `in ${repo}, `;
        throw new MissingContents(
          `the submodule ${path} is not on this machine at its commit ${object}`,
          `${clone}run \`git submodule update --init --recursive --checkout\` with ${commit} checked out`,
        );
      }
      const submodule: Submodule = { path, gitDir: found, commit: object };
      submodules.push(submodule);
      submodule.lfs = visit(submodule, path);
    }
    return lfsFilesOf(source, entries, checkout);
  };
  const lfs = visit({ gitDir, commit }, '');
  return { lfs, submodules: submodules.length > 0 ? submodules : undefined };
}

/** The files and links that a checkout has, with those of its submodules. */
export function filesOfCommit(source: GitSource & GitContents): Map<BytePath, 'file' | 'link'> {
  const files = new Map<BytePath, 'file' | 'link'>();
  for (const one of [{ ...source, path: '' }, ...(source.submodules ?? [])]) {
    const prefix = one.path && `${asBytePath(one.path)}/`;
    for (const { mode, path } of entriesOf(one))
      if (mode !== SUBMODULE_MODE) files.set(prefix + path, mode === LINK_MODE ? 'link' : 'file');
  }
  return files;
}

/** The text of a file of the commit, or the target of a link. Undefined when it has none at that path. */
export function textInCommit({ gitDir, commit }: GitSource, path: BytePath): string | undefined {
  const bytes = tryGit(gitDir, ['cat-file', 'blob', `${commit}:${readable(path)}`]);
  return bytes && readable(bytes);
}

function entriesOf({ gitDir, commit }: GitSource): TreeEntry[] {
  return fieldsOf(git(gitDir, ['ls-tree', '-r', '-z', '--full-tree', commit])).map((line) => {
    const [mode = '', , object = ''] = line.split(/[ \t]/, 3);
    return { mode, object, path: line.slice(line.indexOf('\t') + 1) };
  });
}

/** Git keeps a submodule's repository under its name in `modules`, unless it was cloned in place. */
function placesOf({ gitDir, commit }: GitSource, checkout: string, path: BytePath): string[] {
  const settings = tryGit(gitDir, ['config', '-z', `--blob=${commit}:.gitmodules`, '--list']) ?? '';
  const names = fieldsOf(settings).flatMap((setting) => {
    const [, name, value] = /^submodule\.(.+)\.path\n(.*?)\/*$/s.exec(setting) ?? [];
    return name && value === path && !name.split('/').includes('..') ? [readable(name)] : [];
  });
  const askAt = (dir: string, option: string): string[] => {
    const answer = tryGit(join(dir, '.git'), ['rev-parse', '--path-format=absolute', option]);
    return answer ? [readable(answer).replace(/\n$/, '')] : [];
  };
  // A linked worktree has a `modules` folder of its own.
  const owners = [gitDir, ...askAt(checkout, '--git-dir')];
  return [
    ...owners.flatMap((owner) => names.map((name) => join(owner, 'modules', name))),
    ...askAt(join(checkout, readable(path)), '--git-common-dir'),
  ];
}

function hasCommit(gitDir: string, commit: string): boolean {
  return tryGit(gitDir, ['cat-file', '-e', `${commit}^{tree}`]) !== undefined;
}

function lfsFilesOf(source: GitSource, entries: readonly TreeEntry[], checkout: string): LfsFiles | undefined {
  const { gitDir, commit } = source;
  const pointers = pointersOf(source, entries);
  if (pointers.length === 0) return undefined;
  const storage = tryGit(gitDir, ['config', '-z', 'lfs.storage']);
  const stores = [
    ...(storage ? [resolve(gitDir, readable(storage.slice(0, -1)), 'objects')] : []),
    ...objectFolders(join(gitDir, 'objects')).map((objects) => join(dirname(objects), LFS_STORE)),
  ];
  const lackedBy = (store: string) => pointers.filter(({ oid, size }) => statOf(lfsObject(store, oid))?.size !== size);
  const store = stores.find((one) => lackedBy(one).length === 0);
  if (store) return { store, files: pointers.map(({ path, oid }) => ({ path, oid })) };
  const [first, ...others] = lackedBy(stores[0] ?? '').map(({ path }) => readable(path));
  throw new MissingContents(
    `the content of the Git LFS file ${first}${others.length > 0 ? `, and of ${others.length} more,` : ''} is not on this machine`,
    `in ${checkout}, run \`git lfs fetch origin ${commit}\``,
  );
}

/** A file is in LFS when its attributes say so and it holds a pointer. */
function pointersOf(source: GitSource, entries: readonly TreeEntry[]): { path: BytePath; oid: string; size: number }[] {
  const files = entries.filter(({ mode }) => mode.startsWith('100'));
  const attributes = files.filter(({ path }) => posix.basename(path) === '.gitattributes');
  if (!contentsOf(source, attributes).some((text) => text.includes('filter=lfs'))) return [];
  const filtered = filteredByLfs(source, files);
  const sizes = git(source.gitDir, ['cat-file', '--batch-check=%(objectsize)'], namesOf(filtered)).split('\n');
  const small = filtered.filter((_, index) => Number(sizes[index]) <= MAX_POINTER_BYTES);
  const texts = contentsOf(source, small);
  return small.flatMap(({ path }, index) => {
    const [, oid, size] = POINTER.exec(texts[index] ?? '') ?? [];
    return oid && Number(size) > 0 ? [{ path, oid, size: Number(size) }] : [];
  });
}

/** Git reads a commit's attributes only from an index. */
function filteredByLfs({ gitDir, commit }: GitSource, files: readonly TreeEntry[]): TreeEntry[] {
  const scratch = mkdtempSync(join(tmpdir(), 'bench-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    git(gitDir, ['read-tree', '--no-recurse-submodules', '--no-sparse-checkout', commit], '', env);
    const paths = files.map(({ path }) => `${path}\0`).join('');
    // Three fields for each path: itself, the attribute and its value.
    const fields = git(gitDir, ['check-attr', '--cached', '-z', '--stdin', 'filter'], paths, env).split('\0');
    return files.filter((_, index) => fields[3 * index + 2] === 'lfs');
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function contentsOf({ gitDir }: GitSource, files: readonly TreeEntry[]): string[] {
  if (files.length === 0) return [];
  const output = git(gitDir, ['cat-file', '--batch=%(objectsize)'], namesOf(files));
  let at = 0;
  return files.map(() => {
    const start = output.indexOf('\n', at) + 1;
    const end = start + Number(output.slice(at, start));
    at = end + 1;
    return output.slice(start, end);
  });
}

const namesOf = (files: readonly TreeEntry[]): string => files.map(({ object }) => `${object}\n`).join('');

const fieldsOf = (output: string): string[] => output.split('\0').filter(Boolean);

function tryGit(gitDir: string, args: readonly string[]): string | undefined {
  return orUndefined(() => (existsSync(gitDir) ? git(gitDir, args) : undefined));
}

/** Input and output have one character for each byte. */
function git(gitDir: string, args: readonly string[], input = '', env: Record<string, string> = {}): string {
  // A submodule's settings name its work tree, which need not exist. None of these commands looks at one.
  const options = [...READ_ONLY.flatMap((setting) => ['-c', setting]), `--git-dir=${gitDir}`, '--work-tree=.'];
  const { status, stdout, stderr, error } = spawnSync('git', [...options, ...args], {
    cwd: dirname(gitDir),
    input: Buffer.from(input, 'latin1'),
    env: { PATH: process.env.PATH, ...GIT_ENVIRONMENT, ...env },
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status === 0) return stdout.toString('latin1');
  throw new MissingContents(
    `git cannot read the commit in ${gitDir} (${error?.message ?? stderr.toString().trim()})`,
    'if it is a partial clone, check the commit out in it once',
  );
}

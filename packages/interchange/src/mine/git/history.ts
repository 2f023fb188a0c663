import { BenchError } from '@bench/core/system';
import type { Repository } from './repository.js';

const DATE = /^\d{4}-\d\d-\d\d$/;
const AGE = /^\d+[ .](day|week|month|year)s?([ .]ago)?$/;

export interface Commit {
  hash: string;
  parents: string[];
  /** Whether it is on the line of first parents, so that as a merge it brought a branch in. */
  isMainline: boolean;
}

export interface Range {
  /** A date, an age or a commit. */
  since?: string;
  commits?: readonly string[];
}

/** The commits to look at, the newest first. A merge comes before the commits of its branch. */
export async function commitsOf(repository: Repository, { since, commits }: Range): Promise<Commit[]> {
  const parse = (line: string, mainline?: ReadonlySet<string>): Commit => {
    const [hash = '', ...parents] = line.split(' ');
    return { hash, parents, isMainline: mainline?.has(hash) ?? true };
  };
  if (commits) {
    const hashes: string[] = [];
    for (const name of commits) {
      const hash = await repository.commitOf(name);
      if (!hash) throw new BenchError(`--commits: "${name}" names no commit of ${repository.dir}.`);
      hashes.push(hash);
    }
    return (await repository.lines('rev-list', '--no-walk', '--parents', ...hashes, '--')).map((line) => parse(line));
  }
  if (!(await repository.commitOf('HEAD'))) throw new BenchError(`${repository.dir} has no commits.`);
  const range = ['HEAD', ...(since ? [await limitOf(repository, since)] : []), '--'];
  const mainline = new Set(await repository.lines('rev-list', '--first-parent', ...range));
  return (await repository.lines('rev-list', '--date-order', '--parents', ...range)).map((line) =>
    parse(line, mainline),
  );
}

/** Git takes any text for a date, and one that it cannot read for now. So the forms are checked here. */
async function limitOf(repository: Repository, since: string): Promise<string> {
  if (DATE.test(since) && !Number.isNaN(Date.parse(since))) return `--since=${since} 00:00`;
  if (AGE.test(since)) return `--since=${since}`;
  const commit = await repository.commitOf(since);
  if (commit) return `^${commit}`;
  throw new BenchError(`--since: "${since}" is not a date such as 2025-01-31, an age such as "6 months", or a commit.`);
}

/** The commits that a merge brought in, the oldest first. None for an ordinary commit. */
export async function branchOf(repository: Repository, { hash, parents }: Commit): Promise<string[]> {
  if (parents.length < 2) return [];
  return (await repository.lines('rev-list', '--reverse', '--topo-order', hash, `^${parents[0]}`, '--')).slice(0, -1);
}

export async function messageOf(repository: Repository, hash: string): Promise<string> {
  return repository
    .ask('rev-list', '--max-count=1', '--format=%B', hash, '--')
    .then((text) => text.replace(/^.*\n/, ''));
}

/** The names of those who wrote or committed anything in the recent history. */
export async function peopleOf(repository: Repository): Promise<string[]> {
  const lines = await repository.lines('rev-list', '--all', '--max-count=20000', '--format= %an%n %cn');
  return [...new Set(lines.filter((line) => line.startsWith(' ')).map((line) => line.trim()))];
}

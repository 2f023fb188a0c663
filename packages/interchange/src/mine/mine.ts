import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withRunLock } from '@bench/core/records';
import { BenchError, sha256 } from '@bench/core/system';
import { type Candidate, type Kept, type Tried, tryCandidate, type Workbench } from './candidate.js';
import { type Commands, commandsAt, type GivenCommands } from './commands.js';
import { type Drop, type DropReason, MAX_SOURCE_FILES, MAX_SOURCE_LINES, SETUP_FAULTS } from './drops.js';
import { type Change, changeOf, editsOf } from './git/change.js';
import { branchOf, type Commit, commitsOf, peopleOf, type Range } from './git/history.js';
import { Repository } from './git/repository.js';
import { Journal } from './journal.js';
import { requestOf } from './prompt/prompt.js';
import { dropFlakyTests, idOf } from './task-file.js';

/** After so many in a row, the commands do not work on this part of the history. */
export const MAX_SETUP_FAULTS = 5;

export interface MiningOptions extends Range, GivenCommands {
  /** Absolute. */
  out: string;
  /** How many tasks to have in the end, with those of an earlier run. */
  limit?: number;
  workbench: Workbench;
  observer: MiningObserver;
  signal: AbortSignal;
}

export interface MiningObserver {
  /** The commands differ from those of the commit before. */
  chose(commands: Commands): void;
  trying(progress: { seen: number; total: number; commit: string; subject: string }): void;
  tried(outcome: Kept | Drop): void;
}

export interface Mining {
  seen: number;
  /** The ids of the tasks, with those of an earlier run. */
  tasks: string[];
  /** Those that this run wrote. */
  written: Kept[];
  dropped: Partial<Record<DropReason, number>>;
  ended: 'history' | 'limit' | 'interrupted' | 'setup_faults';
}

/** Makes tasks of a repository's commits, the newest first. It only reads the repository. */
export async function mine(path: string, options: MiningOptions): Promise<Mining> {
  const { out, limit, signal } = options;
  const repository = await Repository.open(path);
  const commits = await commitsOf(repository, options);
  await assertCommand(repository, commits, options);
  mkdirSync(out, { recursive: true });
  return withRunLock(out, async () => {
    const miner = new Miner(repository, await peopleOf(repository), commits.length, options);
    const mining: Mining = { seen: 0, tasks: [], written: [], dropped: {}, ended: 'history' };
    for (const commit of commits) {
      if (mining.tasks.length === limit) return { ...mining, ended: 'limit' };
      if (miner.setupFaults === MAX_SETUP_FAULTS) return { ...mining, ended: 'setup_faults' };
      // Ctrl-C also ends the git that is running, whose failure then says nothing of the commit.
      const [looked] = await Promise.allSettled([miner.look(commit, mining.seen + 1)]);
      if (signal.aborted) return { ...mining, ended: 'interrupted' };
      if (looked.status === 'rejected') throw looked.reason;
      const outcome = looked.value;
      mining.seen++;
      if ('reason' in outcome) mining.dropped[outcome.reason] = (mining.dropped[outcome.reason] ?? 0) + 1;
      else mining.tasks.push(outcome.id);
      if ('flags' in outcome) mining.written.push(outcome);
    }
    return mining;
  });
}

async function assertCommand(repository: Repository, [newest]: readonly Commit[], given: GivenCommands): Promise<void> {
  if (!newest || (await commandsAt(repository, newest.hash, [], given))) return;
  throw new BenchError(
    `${repository.dir} has no package.json, pyproject.toml, setup.py, requirements.txt, go.mod or Cargo.toml at its top, ` +
      'so bench cannot tell how to run its tests. Give --run COMMAND, and --prepare COMMAND if it has dependencies.',
  );
}

class Miner {
  /** How many commits in a row could not be set up. */
  setupFaults = 0;
  private readonly journal: Journal;
  private readonly inTakenBranch = new Set<string>();
  private latestCommands = '';

  constructor(
    private readonly repository: Repository,
    private readonly people: readonly string[],
    private readonly total: number,
    private readonly options: MiningOptions,
  ) {
    this.journal = new Journal(options.out);
  }

  /** Only `id` is set for a task that an earlier run wrote. */
  async look(commit: Commit, seen: number): Promise<Kept | Drop | { id: string }> {
    const { repository, options } = this;
    const { hash, parents } = commit;
    if (this.inTakenBranch.has(hash)) return { reason: 'in_branch' };
    if (parents.length > 1 && !commit.isMainline) return { reason: 'inner_merge' };
    const branch = await branchOf(repository, commit);
    const id = idOf(repository, hash);
    const outcome = existsSync(join(options.out, id)) ? { id } : await this.lookAnew(commit, branch, seen);
    // The one commit of a branch is the same change as its merge.
    if (!('reason' in outcome) || outcome.reason === 'removed' || branch.length === 1)
      for (const member of branch) this.inTakenBranch.add(member);
    return outcome;
  }

  private async lookAnew(commit: Commit, branch: readonly string[], seen: number): Promise<Kept | Drop> {
    const { repository, journal, options } = this;
    const { observer, out, workbench, signal } = options;
    const { hash } = commit;
    const earlier = journal.of(hash);
    if (earlier?.dropped === null) return { reason: 'removed' };
    const candidate = await this.candidateOf(commit, branch).catch((): Drop => ({ reason: 'unreadable' }));
    if ('reason' in candidate) return candidate;
    const { run, prepare } = candidate.commands;
    const commands = sha256(JSON.stringify([run, prepare?.run])).slice(0, 12);
    if (earlier?.commands === commands && !SETUP_FAULTS.includes(earlier.dropped)) return { reason: earlier.dropped };

    if (commands !== this.latestCommands) observer.chose(candidate.commands);
    this.latestCommands = commands;
    observer.trying({ seen, total: this.total, commit: hash, subject: candidate.request.split('\n', 1)[0] ?? '' });
    const tried: Tried = await tryCandidate(candidate, {
      repository,
      out,
      workbench,
      knownFlaky: journal.flaky,
      signal,
    });
    const dropped = 'reason' in tried ? tried.reason : null;
    if (dropped) signal.throwIfAborted();
    const flaky = (tried.flaky ?? []).filter((test) => !journal.flaky.has(test));
    if (flaky.length > 0)
      for (const kept of journal.kept) dropFlakyTests(join(out, idOf(repository, kept)), new Set(flaky));
    journal.add({ commit: hash, commands, dropped, flaky });
    this.setupFaults = dropped && SETUP_FAULTS.includes(dropped) ? this.setupFaults + 1 : 0;
    observer.tried(tried);
    return tried;
  }

  /** All that can be decided without running anything. */
  private async candidateOf(commit: Commit, branch: readonly string[]): Promise<Candidate | Drop> {
    const { repository, people, options } = this;
    const [parent] = commit.parents;
    if (!parent) return { reason: 'no_parent' };
    const change = await changeOf(repository, parent, commit.hash);
    const reason = faultOf(change, options.commits !== undefined);
    if (reason) return { reason };
    const edits = await editsOf(repository, change);
    const request = await requestOf(repository, commit, { branch, people, edits });
    if (!request) return { reason: 'no_message' };
    const tests = change.files.filter(({ role }) => role === 'test').map(({ path }) => path);
    const commands = await commandsAt(repository, parent, tests, options);
    return commands ? { change, edits, request, commands } : { reason: 'no_command' };
  }
}

/** @param isChosen the user named the commit, so its size does not matter */
function faultOf({ files, touchesSubmodule }: Change, isChosen: boolean): DropReason | undefined {
  const source = files.filter(({ role }) => role === 'source');
  const hasTests = files.some(({ role, status }) => role === 'test' && status !== 'deleted');
  if (source.length === 0) return hasTests ? 'no_source' : 'no_code';
  if (!hasTests) return 'no_tests';
  if (touchesSubmodule) return 'submodule';
  const lines = source.reduce((sum, file) => sum + file.lines, 0);
  return !isChosen && (source.length > MAX_SOURCE_FILES || lines > MAX_SOURCE_LINES) ? 'too_large' : undefined;
}

// Tries to make a task of one commit.
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { ResolvedTask } from '@bench/core/plan';
import { messageOf, orUndefined, removeFolder } from '@bench/core/system';
import { type Host, preparedFor } from '@bench/core/trial';
import { lineOf } from './command.js';
import type { Commands } from './commands.js';
import type { Drop } from './drops.js';
import { type Change, type FileEdit, testDiffOf } from './git/change.js';
import type { Repository } from './git/repository.js';
import { laterCopyIn } from './later-copy.js';
import { writeMaterial } from './material.js';
import { type Flag, flagsOf, quotesOf } from './prompt/flags.js';
import { promptOf } from './prompt/prompt.js';
import { idOf, type MinedTask, writeTaskFile } from './task-file.js';
import { verify } from './verify.js';

/** Beside the tasks, so that a relative path to the repository stays right when the folder is renamed. */
const DRAFT = '.draft';

/** What mining needs of the project in which it runs. */
export interface Workbench {
  /** Resolves a task file under the project's defaults. */
  resolve(file: string): ResolvedTask;
  openHost(tasks: ResolvedTask[]): Promise<Host>;
  /** Set when a model writes the prompts. */
  writer?: {
    model: string;
    write(host: Host, task: ResolvedTask, commit: { message: string; tests: string }): Promise<string>;
  };
}

export interface Candidate {
  change: Change;
  edits: FileEdit[];
  commands: Commands;
  /** The cleaned message. */
  request: string;
}

export interface Kept {
  id: string;
  failToPass: number;
  passToPass: number;
  flags: readonly Flag[];
}

interface Context {
  repository: Repository;
  out: string;
  workbench: Workbench;
  knownFlaky: ReadonlySet<string>;
  signal: AbortSignal;
}

export type Tried = (Kept | Drop) & { flaky?: string[] };

/** Writes the task's folder whole, or not at all. */
export async function tryCandidate(candidate: Candidate, context: Context): Promise<Tried> {
  const dir = join(context.out, DRAFT);
  removeFolder(dir);
  mkdirSync(dir);
  try {
    const tried = await draft(candidate, dir, context);
    if ('id' in tried) renameSync(dir, join(context.out, tried.id));
    return tried;
  } finally {
    removeFolder(dir);
  }
}

async function draft(candidate: Candidate, dir: string, context: Context): Promise<Tried> {
  const { repository, workbench, signal } = context;
  const { change, edits, commands, request: message } = candidate;
  const id = idOf(repository, change.commit);
  const description = message.split('\n', 1)[0] ?? '';
  const mined: MinedTask = {
    id,
    change,
    commands,
    description,
    prompt: promptOf(message, edits, lineOf(commands.run)),
    flags: [],
  };
  const dropFor =
    (reason: Drop['reason']) =>
    (error: unknown): Drop => {
      signal.throwIfAborted();
      return { reason, detail: messageOf(error) };
    };

  const tasks = await tasksOf(mined, dir, context).catch(dropFor('unusable'));
  if ('reason' in tasks) return tasks;
  const { task, earlier } = tasks;
  let host = await workbench.openHost(earlier ? [task, earlier] : [task]);
  const prepared = await preparedFor(host, task, signal)
    .catch(async (error: unknown) => {
      if (!earlier || signal.aborted) throw error;
      host = await workbench.openHost([task]);
      return preparedFor(host, task, signal);
    })
    .catch(dropFor('prepare_failed'));
  if (prepared && 'reason' in prepared) return prepared;
  const copy = prepared && laterCopyIn(prepared.dir, edits, await repository.textAt(change.parent, 'package.json'));
  if (copy) return { reason: 'later_copy', detail: copy };

  const lists = await verify(host, task, context).catch(dropFor('unusable'));
  if ('reason' in lists) return lists;
  const { writer } = workbench;
  const request = writer
    ? await writer.write(host, task, {
        message: withoutQuotes(message, edits),
        tests: await testDiffOf(repository, change),
      })
    : message;
  const prompt = promptOf(request, edits, lineOf(commands.run));
  const isInParent = async (text: string): Promise<boolean> =>
    (await repository.find('grep', '--quiet', '--fixed-strings', '-e', text, change.parent, '--')) !== undefined;
  const flags = await flagsOf({ request, prompt }, edits, isInParent);
  writeTaskFile(dir, repository, { ...mined, prompt, flags, lists, writtenBy: writer?.model });
  return {
    id,
    failToPass: lists.fail_to_pass.length,
    passToPass: lists.pass_to_pass.length,
    flags,
    flaky: lists.flaky,
  };
}

/**
 * Writes a first form of the task, and resolves it. `earlier` is the same at the commit that last changed the
 * dependencies. What is prepared there serves all the commits since, which are mined after this one.
 */
async function tasksOf(
  mined: MinedTask,
  dir: string,
  { repository, workbench }: Context,
): Promise<{ task: ResolvedTask; earlier?: ResolvedTask }> {
  const { change, commands } = mined;
  await writeMaterial(repository, change, dir);
  const at = (parent: string): ResolvedTask =>
    workbench.resolve(writeTaskFile(dir, repository, { ...mined, change: { ...change, parent } }));
  const key = commands.prepare?.cache_key;
  const [first] = key ? await repository.lines('rev-list', '-1', '--first-parent', change.parent, '--', ...key) : [];
  const earlier = first && first !== change.parent ? orUndefined(() => at(first)) : undefined;
  return { task: at(change.parent), earlier };
}

/** The model must not see the fix, not even where the message quotes it. */
function withoutQuotes(message: string, edits: readonly FileEdit[]): string {
  const lines = message.split('\n');
  return lines.filter((line) => quotesOf(line, edits).length === 0).join('\n');
}

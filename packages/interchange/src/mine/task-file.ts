import { renameSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import type { TaskInput } from '@bench/core';
import { firstFew } from '@bench/core/figures';
import { realPath, textOrEmpty } from '@bench/core/system';
import { Document, isScalar, isSeq, parseDocument } from 'yaml';
import { taskIdOf } from '../conversion/task-id.js';
import type { Commands } from './commands.js';
import type { Change } from './git/change.js';
import type { Repository } from './git/repository.js';
import { solutionKeys, withoutDeletedTests } from './material.js';
import type { Flag } from './prompt/flags.js';
import { DEFAULT_TIMEOUT_SECONDS, type TestLists } from './verify.js';

const FLAKY_SHOWN = 10;
const FORMAT = { lineWidth: 0, flowCollectionPadding: false };
const COMMANDS = [['prepare', 'run'], ['solution_run'], ['evaluation', 0, 'params', 'run'], ['tags']];

export interface MinedTask {
  id: string;
  change: Change;
  commands: Commands;
  prompt: string;
  description: string;
  flags: readonly Flag[];
  /** The model that wrote the prompt. */
  writtenBy?: string;
  /** Unset until the tests have been run. */
  lists?: TestLists;
}

export function idOf(repository: Repository, commit: string): string {
  return taskIdOf(`${repository.name.slice(0, 60)}-${commit.slice(0, 8)}`);
}

/** A relative path where the two are near each other, so that the tasks can be committed and used in another clone. */
function pathFrom(dir: string, repository: string): string {
  const top = (path: string): string | undefined => path.split(sep)[1];
  return realPath(dir) === resolve(dir) && top(dir) === top(repository) ? relative(dir, repository) : repository;
}

/** Writes `task.yaml` into `dir`, and returns its path. */
export function writeTaskFile(dir: string, repository: Repository, mined: MinedTask): string {
  const { id, change, commands, prompt, description, flags, writtenBy, lists } = mined;
  const { fail_to_pass, pass_to_pass, timeoutSeconds = 0 } = lists ?? {};
  const params = {
    run: withoutDeletedTests(commands.run, change),
    files: 'hidden',
    timeout_seconds: timeoutSeconds > DEFAULT_TIMEOUT_SECONDS ? timeoutSeconds : undefined,
    fail_to_pass,
    pass_to_pass,
  };
  const task: TaskInput = {
    id,
    description,
    tags: ['mined', ...(writtenBy ? ['model-written'] : []), ...flags.map(({ tag }) => tag)],
    prompt,
    workspace: { git: { repo: pathFrom(dir, repository.dir), ref: change.parent, worktree: false } },
    prepare: commands.prepare,
    ...solutionKeys(change),
    evaluation: [{ name: 'command', params }],
  };
  const document = new Document(task);
  for (const path of COMMANDS) {
    const list = document.getIn(path, true);
    if (isSeq(list)) list.flow = true;
  }
  document.commentBefore = [
    `Mined from the commit ${change.commit}.`,
    ...(writtenBy ? [`The prompt is model-written, by ${writtenBy}, from the commit's message and tests.`] : []),
    ...flags.map(({ reason }) => `Read before use: ${reason}`),
    ...firstFew(lists?.flaky ?? [], FLAKY_SHOWN).map((test) => `Left out as flaky: ${test}`),
  ]
    .map((line) => ` ${line.replace(/[\s\p{Cc}]+/gu, ' ')}`)
    .join('\n');
  const file = join(dir, 'task.yaml');
  writeFileSync(file, document.toString(FORMAT));
  return file;
}

/** Takes tests that proved flaky at another commit out of a written task's lists, but leaves it a test to mend. */
export function dropFlakyTests(dir: string, flaky: ReadonlySet<string>): void {
  const file = join(dir, 'task.yaml');
  const document = parseDocument(textOrEmpty(file));
  let hasChanged = false;
  for (const name of document.errors.length > 0 ? [] : ['fail_to_pass', 'pass_to_pass']) {
    const list = document.getIn(['evaluation', 0, 'params', name], true);
    if (!isSeq(list)) continue;
    const steady = list.items.filter((item) => !(isScalar(item) && flaky.has(String(item.value))));
    if (steady.length === list.items.length || (steady.length === 0 && name === 'fail_to_pass')) continue;
    list.items = steady;
    hasChanged = true;
  }
  if (!hasChanged) return;
  writeFileSync(`${file}.new`, document.toString(FORMAT));
  renameSync(`${file}.new`, file);
}

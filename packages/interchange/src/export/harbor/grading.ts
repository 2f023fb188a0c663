import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ResolvedEvaluation, ResolvedTask } from '@bench/core/plan';
import { BenchError, valueAt } from '@bench/core/system';
import type { GradingSheet } from '@bench/core/trial';
import type { FileContent, Note } from '../../conversion/conversion.js';
import { REWARD_DIR } from '../../conversion/harbor-layout.js';
import { startingFiles, unfilledIn, workdirOf } from './environment.js';
import { supportFilesFor } from './support-files.js';

const SPARE_SECONDS = 600;

const TEST_SCRIPT = `#!/bin/sh
# Grades by grading.json. The reward is 1 for a pass and 0 for a failure; an evaluator that breaks leaves none.
set -eu
mkdir -p ${REWARD_DIR}
rm -f ${REWARD_DIR}/reward.txt ${REWARD_DIR}/reward.json
reward=$(mktemp)
status=0
node "$(dirname "$0")/grader.mjs" "$reward" || status=$?
# The agent's code has run since, and may have written one.
rm -rf ${REWARD_DIR}/reward.txt ${REWARD_DIR}/reward.json
[ "$status" = 0 ] || exit "$status"
cat "$reward" >${REWARD_DIR}/reward.txt
`;

const ANSWER = "Harbor's tests are not given the agent's answer";
const EVENTS = "Harbor's tests are not given the agent's events";

/** Undefined when the evaluator needs no more than the workspace and the task's files. */
function whyNotExportable({ name, params }: ResolvedEvaluation): string | undefined {
  const has = (param: string): boolean => valueAt(params, [param]) !== undefined;
  switch (name) {
    case 'file_exists':
    case 'file_contains':
    case 'files_unchanged':
    case 'syntax_check':
    case 'lint_check':
      return undefined;
    case 'command': {
      const run = valueAt(params, ['run']);
      const unfilled = unfilledIn(run, ['task_dir', 'workspace_path']);
      if (unfilled.length > 0) return `only bench fills ${unfilled.join(', ')}`;
      if (JSON.stringify(run).includes('{{task_dir}}/..')) return "it runs something outside the task's folder";
      return has('files_at') || has('reward_dir') ? "it uses paths of bench's own container" : undefined;
    }
    case 'json_check':
      return has('path') ? undefined : ANSWER;
    case 'answer_contains':
      return ANSWER;
    case 'trace_validator':
      return has('log_file') ? undefined : EVENTS;
    case 'tool_called':
    case 'skill_used':
      return EVENTS;
    default:
      return 'it needs a model or a plugin';
  }
}

/**
 * The `tests` folder: bench's own evaluators as one script, and all that they read.
 * @throws BenchError when nothing that decides the verdict is left
 */
export function gradingOf(task: ResolvedTask, out: string) {
  const evaluation = task.evaluation.filter((entry) => !whyNotExportable(entry));
  const notes = task.evaluation.flatMap((entry, index): Note[] => {
    const obstacle = whyNotExportable(entry);
    const grading = entry.required || task.pass_score > 0;
    return obstacle ? [{ message: `evaluation[${index}], ${entry.name}, is left out: ${obstacle}`, grading }] : [];
  });
  if (!evaluation.some(({ required, weight }) => required || (task.pass_score > 0 && weight > 0)) && notes.length > 0) {
    throw new BenchError(`nothing would grade it: ${notes.map(({ message }) => message).join('; ')}`);
  }
  if (task.snapshot) notes.push({ message: 'the snapshot is not compared', grading: true });
  if (evaluation.some(({ name }) => name === 'lint_check')) {
    notes.push({ message: 'the linter of lint_check: install it in environment/Dockerfile', grading: true });
  }

  const sheet: GradingSheet = { id: task.id, workspace: workdirOf(task), pass_score: task.pass_score, evaluation };
  const declared = task.hidden.filter((path) => path !== task.solution);
  const core = dirname(createRequire(import.meta.url).resolve('@bench/core'));
  const files: Record<string, FileContent> = {
    'tests/test.sh': { text: TEST_SCRIPT, executable: true },
    'tests/grader.mjs': { copyOf: join(core, '../grader.mjs') },
    'tests/grading.json': { text: `${JSON.stringify(sheet, null, 2)}\n` },
    ...startingFiles(task, 'tests/given'),
    ...supportFilesFor(task, { commands: evaluation, declared, folder: 'tests/task', out }),
  };
  // Longer than the commands together, since Harbor takes a timeout for an error, and bench for a failure.
  const timeout_sec = evaluation.reduce(
    (sum, { params }) => sum + Number(valueAt(params, ['timeout_seconds']) ?? 0),
    SPARE_SECONDS,
  );
  return { files, notes, table: { timeout_sec } };
}

import { mergedSharedSchema } from '../../spec/schema/shared.js';
import { type PartialTask, partialTaskSchema, type WrittenTask } from '../../spec/schema/task.js';
import type { KeyPath, Mapping } from '../../system/data/key-path.js';
import { parseAt, report, type Scope } from '../scope/scope.js';
import { INTO_SCRIPT } from './arguments.js';
import type { Filler } from './filler.js';
import { fillCommand, fillParams } from './params.js';
import { mapTexts, referencesIn, usesRow } from './references.js';

/** The keys whose text may use the row, as may the file that `prompt_file` names. */
const FILLED =
  /^(suite|description|tags|prompt|input|solution(_run|_answer)?|mock(_judge|_user)?|user\.(persona|goal)|workspace\.(files|git\.ref)|report\.success_assertions|follow_ups\.\d+($|\.prompt)|(follow_ups\.\d+\.)?evaluation\.\d+\.params)(\.|$)/;

const reshapedSchema = partialTaskSchema.extend(mergedSharedSchema.shape);

/** Refuses `{{row.FIELD}}` in a key that is never filled, or where filling it would be unsafe. */
export function checkReferences(scope: Scope, task: Mapping): void {
  for (const { path } of referencesIn(task, [])) {
    const key = path.join('.');
    if (/^mock\..*\.input\.command$/.test(key)) {
      report(scope, path, { ...INTO_SCRIPT, fix: 'write it to a file with a Write step, and read that file here' });
    } else if (!FILLED.test(key)) {
      const fix =
        "use the row in the prompt, input, workspace.files, workspace.git.ref, the solution or an evaluator's params";
      report(scope, path, { message: 'takes no {{row.FIELD}}', fix });
    }
  }
}

/** Fills the suite, description and tags. A suite or tag that comes out empty is dropped. */
export function fillLabels(filler: Filler, { suite, description, tags }: WrittenTask): WrittenTask {
  return {
    suite: (suite && filler.text(suite, ['suite'])) || undefined,
    description: description && filler.text(description, ['description']),
    tags: tags?.map((tag, index) => filler.text(tag, ['tags', index])).filter(Boolean),
  };
}

/** Fills the task from one row, except for what `fillLabels` and `fillPrompt` fill. */
export function fillTask(filler: Filler, task: PartialTask): PartialTask {
  const { scope } = filler;
  const { workspace = {}, evaluation, solution, solution_run, solution_answer } = task;
  const { git, files } = workspace;
  const reshaped = {
    mock: mapTexts(task.mock, ['mock'], (text, path) => filler.template(text, path)),
    mock_judge: mapTexts(task.mock_judge, ['mock_judge'], (text, path) => filler.text(text, path)),
    mock_user: mapTexts(task.mock_user, ['mock_user'], (text, path) => filler.text(text, path)),
    user: mapTexts(task.user, ['user'], (text, path) => filler.text(text, path)),
    report: mapTexts(task.report, ['report'], (text, path) => filler.value(text, path)),
    workspace: {
      ...workspace,
      git: git?.ref ? { ...git, ref: filler.text(git.ref, ['workspace', 'git', 'ref']) } : git,
      files: files && fillFiles(filler, files),
    },
    // A row whose field is empty has no solution.
    solution: (solution && filler.text(solution, ['solution'])) || undefined,
    solution_run: solution_run && fillCommand(filler, solution_run, ['solution_run']),
  };
  return {
    ...task,
    ...parseAt(scope, [], reshapedSchema, reshaped),
    input: mapTexts(task.input, ['input'], (text, path) => filler.value(text, path)),
    solution_answer: solution_answer && filler.text(solution_answer, ['solution_answer']),
    evaluation: fillEvaluation(filler, evaluation, []),
    follow_ups: task.follow_ups?.map((step, index) => {
      const key = ['follow_ups', index];
      if (typeof step === 'string') return filler.text(step, key);
      const prompt = step.prompt && filler.text(step.prompt, [...key, 'prompt']);
      return { prompt, evaluation: fillEvaluation(filler, step.evaluation, key) };
    }),
  };
}

function fillEvaluation(
  filler: Filler,
  evaluation: PartialTask['evaluation'],
  base: KeyPath,
): PartialTask['evaluation'] {
  return evaluation?.map((entry, index) => {
    const evaluator = filler.scope.resolution.registry.evaluators.get(entry.name);
    return { ...entry, params: fillParams(filler, entry.params, [...base, 'evaluation', index, 'params'], evaluator) };
  });
}

export function fillPrompt(filler: Filler, written: string, { prompt_file }: PartialTask): string {
  const key = [prompt_file ? 'prompt_file' : 'prompt'];
  const prompt = filler.text(written, key);
  if (usesRow(written) && prompt.trim() === '')
    report(filler.scope, key, { message: 'is blank', fix: 'fill in the row, or remove it' });
  return prompt;
}

export function fillFiles(filler: Filler, files: Record<string, string>): Record<string, string> {
  const filled = new Map<string, string>();
  for (const [written, text] of Object.entries(files)) {
    const key = ['workspace', 'files', written];
    const path = filler.text(written, key);
    if (filled.has(path) || path === '') {
      const message = path ? `"${path}" is written twice` : 'has an empty path';
      report(filler.scope, key, { message, fix: 'give each file its own path' });
    } else filled.set(path, filler.template(text, key));
  }
  return Object.fromEntries(filled);
}

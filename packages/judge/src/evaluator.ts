import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Evaluator, type JudgeSettings, z } from '@bench/core/spi';
import { withoutIgnoredFiles } from './excerpt.js';
import { DEFAULT_TIMEOUT_SECONDS, modelFor, nameFor, ROLES } from './models.js';
import { questionOf } from './question.js';
import { readVerdict } from './verdict.js';

/** Out of 100. An evaluation's own `threshold` takes its place. */
const PASS_MARK = 70;

const nonEmptyText = z.string().trim().min(1);

const paramsSchema = z
  .strictObject({
    rubric: nonEmptyText,
    expected_behaviour: nonEmptyText.optional(),
    expected_behavior: nonEmptyText.optional(),
    model: z.enum(ROLES).default('default'),
  })
  .refine((params) => !(params.expected_behaviour && params.expected_behavior), {
    path: ['expected_behavior'],
    error: 'cannot stand beside expected_behaviour: keep one of the two',
  });

/** Adds the judge's model and URL to the params, so that a resume or regrade sees a new judge as a new evaluation. */
function paramsWithJudge(settings: JudgeSettings) {
  return paramsSchema.overwrite(({ expected_behaviour, expected_behavior, ...params }) => ({
    ...params,
    expected_behaviour: expected_behaviour ?? expected_behavior,
    judge: { model: nameFor(settings, params.model), url: settings.endpoint?.url },
  }));
}

export function llmJudge(settings: JudgeSettings): Evaluator<z.output<typeof paramsSchema>> {
  return {
    name: 'llm_judge',
    params: paramsWithJudge(settings),
    readOnly: true,
    model: (params, { mock }) => modelFor(settings, params.model, mock),
    async evaluate(context, params) {
      const { redact, signal } = context;
      const model = modelFor(settings, params.model, context.mock);
      if ('message' in model) throw new Error(model.message);
      // Redact first: shortening could cut a secret in two, and the remaining part would not be recognised.
      const { question, notes } = questionOf({
        rubric: redact(params.rubric),
        expected: params.expected_behaviour && redact(params.expected_behaviour),
        task: redact(context.prompt),
        answer: redact(context.answer),
        patch: redact(withoutIgnoredFiles(await readFile(join(context.evidenceDir, 'changes.patch'), 'utf8'))),
        changedFiles: context.changes.length,
      });
      const { ask } = await import('./client.js');
      const timeoutSeconds = settings.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS;
      const reply = await ask(model, await context.connect(model), question, { timeoutSeconds, signal });
      const { score, feedback } = readVerdict(redact(reply.text), model.name);
      const remarks = [...notes, ...reply.notes].map((note) => `Note: ${note}.`);
      return {
        passed: score >= PASS_MARK,
        score: score / 100,
        details: [`${model.name} gave ${score} of 100: ${feedback}`, ...remarks].join('\n'),
      };
    },
  };
}

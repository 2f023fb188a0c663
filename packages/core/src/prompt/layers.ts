import { sha256 } from '../records/digest.js';
import type { ResolvedTask } from '../resolve/resolved.js';
import { placeholderValues } from '../trial/placeholders.js';
import type { Trial } from '../trial/trial.js';
import { substitute } from './names.js';
import { passagesOf } from './passages.js';

/** What the agent is sent, and the SHA-256 of its parts. A part that it lacks is null. */
export interface LayeredPrompt {
  text: string;
  /** Taken before a trial's own values are filled in, so that trials can be compared by them. */
  layers: { base: string | null; profile: string | null; task: string };
  bundle: string | null;
}

export function layerPrompt(trial: Trial): LayeredPrompt {
  const { instructions, prompt, bundle } = trial.task;
  return {
    text: composePrompt(trial.task, placeholderValues(trial)),
    layers: {
      base: instructions ? sha256(instructions.base) : null,
      profile: instructions ? sha256(instructions.fragment) : null,
      task: sha256(prompt),
    },
    bundle: bundle?.sha256 ?? null,
  };
}

/** The base, the fragment, then the task's prompt byte for byte. */
export function composePrompt(task: ResolvedTask, trialValues: ReadonlyMap<string, string | undefined>): string {
  if (!task.instructions) return task.prompt;
  const commands = task.policy.commands.map((words) =>
    words.map((word) => quoted(substitute(word, trialValues))).join(' '),
  );
  const values = new Map([
    ...trialValues,
    ...Object.entries(passagesOf(task, commands, trialValues.get('server_url'))),
    ['command_prefix', commands[0]],
  ]);
  const withoutEmpty = (layer: string): string =>
    layer.replace(/(?<=^|\n\r?\n)\{\{(\w+)\}\}(?:\r?\n){2}/g, (paragraph, name: string) =>
      values.get(name) === '' ? '' : paragraph,
    );
  const { base, fragment } = task.instructions;
  return [...[base, fragment].map((layer) => substitute(withoutEmpty(layer), values).trimEnd()), task.prompt].join(
    '\n\n',
  );
}

function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

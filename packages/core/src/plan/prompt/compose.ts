import { quote } from 'shlex';
import { substitute } from '../../spec/schema/placeholders.js';
import type { ResolvedTask } from '../settings/resolved.js';
import { passagesOf } from './passages.js';

/** The base, the fragment, then the task's prompt byte for byte. */
export function composePrompt(task: ResolvedTask, trialValues: ReadonlyMap<string, string | undefined>): string {
  if (!task.instructions) return task.prompt;
  const commands = task.policy.commands.map((words) =>
    words.map((word) => quote(substitute(word, trialValues))).join(' '),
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

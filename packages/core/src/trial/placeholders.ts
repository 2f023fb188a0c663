import type { Trial } from './trial.js';

/** Fills the `{{NAME}}` placeholders of one word of a command. */
export function fillPlaceholders({ task }: Trial, text: string): string {
  return text.replaceAll('{{task_dir}}', () => task.dir);
}

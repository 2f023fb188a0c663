import { randomInt } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { eventsPlugin } from '../../../test/support/trial.js';

export const grader = (...run) => ({ name: 'command', params: { run } });

/** A `sleep` that is known by its argument, since a sandbox numbers its processes in its own way. */
export function sleeper() {
  const seconds = String(randomInt(1e8, 1e9));
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return {
    command: `sleep ${seconds}`,
    count: () => readdirSync('/proc').filter((pid) => commandOf(pid) === `sleep\0${seconds}\0`).length,
  };
}

/** The harness `variant`: its agent is the shell script in `options.script`, and its answer is what that prints. */
export function variant({ program = {}, launch = {} }) {
  const [base] = eventsPlugin.harnesses;
  const harness = {
    ...base,
    name: 'variant',
    decoder: undefined,
    program: () => ({ ...base.program(), ...program }),
    launch: (context) => ({ ...base.launch(context), ...launch }),
  };
  return { name: 'variant', spiVersion: 1, harnesses: [harness] };
}

export const variantAgent = (script) => ({ harness: 'variant', options: { script } });

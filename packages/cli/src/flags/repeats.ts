import type { Command, Option } from 'commander';

/** A later mapping merges into what came before it, and so drops nothing. */
const MAPPING = /^[^=]*=\s*\{(?!\{)/;

/** Makes a command and those under it refuse a flag whose value would silently replace an earlier one. */
export function refuseRepeats(command: Command): void {
  const given = new Map<string, string | undefined>();
  for (const option of command.options) {
    // Commander's own listener comes first, and has stored the value.
    command.on(`option:${option.name()}`, (value: string | undefined) => {
      const part = partSetBy(command, option, value ?? '');
      if (part === undefined) return;
      const slot = `${option.attributeName()} ${part}`;
      if (given.has(slot) && given.get(slot) !== value && !(part && MAPPING.test(value ?? ''))) {
        // The values are not quoted, since one may hold a password.
        const name = `--${option.name().replace(/^no-/, '')} ${part}`.trimEnd();
        command.error(`error: ${name} takes one value, and was given two. Keep one of them.`);
      }
      given.set(slot, value);
    });
  }
  for (const subcommand of command.commands) refuseRepeats(subcommand);
}

/** The key of a flag that collects `KEY=VALUE`. Empty for a flag with one value, and undefined for a plain list. */
function partSetBy(command: Command, option: Option, value: string): string | undefined {
  if (!Array.isArray(command.getOptionValue(option.attributeName()))) return '';
  return option.flags.includes('=') ? /^([^=]*)=/.exec(value)?.[1]?.trim() : undefined;
}

import { CANONICAL_TOOL_NAMES } from '@bench/core/plan';
import { z } from '@bench/core/spi';
import { Untranslatable } from '../draft/draft.js';
import { FLAGS, patternOf } from '../draft/pattern.js';
import { rule } from './rule.js';

export const commandExecuted = rule(
  {
    tool_name: z.enum(CANONICAL_TOOL_NAMES).nullish(),
    command_pattern: z.string().nullish(),
    exclude_pattern: z.string().nullish(),
    min_count: z.int().nonnegative().default(1),
    max_count: z.int().nonnegative().nullish(),
    require_success: z.boolean().default(false),
  },
  (keys, { at, threshold, draft }) => {
    const { tool_name, command_pattern, exclude_pattern, min_count } = keys;
    const max = keys.max_count ?? undefined;
    if (!tool_name && !command_pattern) throw new Untranslatable('it counts the calls of every tool');
    if (max === undefined && min_count === 0) throw new Untranslatable('it cannot fail');

    let input_pattern = command_pattern ? patternOf(command_pattern, FLAGS.s) : undefined;
    if (exclude_pattern) {
      input_pattern = `^(?![\\s\\S]*(?:${patternOf(exclude_pattern, FLAGS.s)}))[\\s\\S]*?(?:${input_pattern ?? ''})`;
      draft.differs(`${at}.exclude_pattern: a call still counts when another text of its input matches`);
    }
    if (!tool_name) draft.differs(`${at}: only Bash calls count, since it names no tool`);
    else if (tool_name !== 'Bash' && input_pattern) {
      draft.differs(`${at}: the pattern is tried on each text of the call's input, not on its JSON`);
    }
    if (keys.require_success) draft.differs(`${at}.require_success: calls that failed count too`);

    // With no upper bound, the score is the share of `min_count` that was reached.
    const needed = Math.max(1, Math.ceil(min_count * threshold - 1e-9));
    const min = max === undefined ? needed : min_count;
    return [{ name: 'tool_called', params: { tool: tool_name ?? 'Bash', input_pattern, min, max } }];
  },
);

export const skillTriggered = rule({ skill_name: z.string(), expected_skill: z.string() }, (keys) => [
  { name: 'skill_used', params: { skill: keys.skill_name, used: keys.expected_skill === keys.skill_name } },
]);

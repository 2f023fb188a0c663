import { z } from 'zod';
import { mcpToolSchema } from '../../spec/contract/mcp-names.js';
import { CANONICAL_TOOL_NAMES, withoutAlias } from '../../spec/contract/tools.js';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import type { RecordedEvent } from '../../spec/stored/events.js';
import { textsIn } from '../../system/data/key-path.js';
import { counted } from '../../system/text/figures.js';
import { regularExpression } from './params.js';
import { matchesAny } from './time-limit.js';

const params = z
  .strictObject({
    tool: z.union([z.enum(CANONICAL_TOOL_NAMES), mcpToolSchema]),
    input_pattern: regularExpression.optional(),
    min: z.int().nonnegative().optional(),
    max: z.int().nonnegative().optional(),
  })
  .refine(({ min = 0, max = Infinity }) => min <= max, { path: ['min'], error: 'must not be more than max' })
  .refine(({ min, max }) => min !== 0 || max !== undefined, {
    path: ['min'],
    error: 'of 0 needs a max, or nothing fails',
  });

type Params = z.output<typeof params>;

const least = ({ min, max }: Params): number => min ?? (max === 0 ? 0 : 1);

/** Gives the number of matching calls so far. */
function counter({ tool, input_pattern }: Params): (event: RecordedEvent) => number {
  const pattern = input_pattern === undefined ? undefined : new RegExp(input_pattern);
  let count = 0;
  return (event) => {
    if (event.type !== 'tool_call' || event.after_limit || event.name !== withoutAlias(tool)) return count;
    if (!pattern || matchesAny('input_pattern', pattern, textsIn([event.target, event.input]))) count++;
    return count;
  };
}

function expectation(min: number, max: number | undefined): string {
  if (max === undefined) return `at least ${min}`;
  return min === max ? `${min}` : `${min} to ${max}`;
}

export const toolCalled: Evaluator<Params> = {
  name: 'tool_called',
  params,
  readOnly: true,
  watch(given) {
    const add = counter(given);
    return (event) => {
      const count = add(event);
      if (given.max !== undefined) return count > given.max ? false : undefined;
      return count >= least(given) ? true : undefined;
    };
  },
  async evaluate({ events }, given) {
    const { tool, input_pattern, max } = given;
    const add = counter(given);
    let count = 0;
    for await (const event of events()) count = add(event);
    const calls = `${counted(count, `${tool} call`)}${input_pattern ? ` matching /${input_pattern}/` : ''}`;
    return {
      passed: count >= least(given) && count <= (max ?? Infinity),
      details: `${calls}; expected ${expectation(least(given), max)}`,
    };
  },
};

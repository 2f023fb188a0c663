import { z } from '@bench/core/spi';

/** Where Harbor's scripts expect things in the container. */
export const TESTS_DIR = '/tests';
export const SOLUTION_DIR = '/solution';
export const REWARD_DIR = '/logs/verifier';

const table = z.record(z.string(), z.unknown());

/**
 * What an export keeps under `[metadata.bench]`, which Harbor ignores and an import reads. It has no place for the
 * agent's variables, endpoint or login: a downloaded task must not choose where a key is sent.
 */
export const benchMetadataSchema = z
  .object({
    suite: z.string(),
    agent: z
      .object({
        harness: z.string(),
        model: z.string(),
        variant: z.string(),
        permission_mode: z.string(),
        allowed_tools: z.array(z.string()),
        disallowed_tools: z.array(z.string()),
        system_prompt: z.string(),
        options: table,
      })
      .partial()
      .strict(),
    limits: table,
    network: z.strictObject({ allow: z.array(z.string()) }),
    min_pass_rate: z.number(),
    mock: z.array(table),
  })
  .partial();

export type BenchMetadata = z.output<typeof benchMetadataSchema>;

/** Harbor drops leading comment lines that hold a canary, and the blank lines after them. */
export function withoutCanary(instruction: string): string {
  const lines = instruction.split('\n');
  const first = lines.findIndex((line) => !/^(#.*canary|<!--.*canary.*-->$)/i.test(line.trim()));
  const rest = first < 0 ? [] : lines.slice(first);
  return rest.join('\n').replace(/^\s*\n/, '');
}

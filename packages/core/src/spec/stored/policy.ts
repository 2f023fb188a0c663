import { z } from 'zod';

export const PROFILES = ['none', 'skills', 'all'] as const;

/** What an agent is told that it may read. */
export type Profile = (typeof PROFILES)[number];

export const READ_CATEGORIES = [
  'workspace',
  'supplied_skills',
  'docs',
  'examples',
  'tests',
  'source',
  'adjacent_attempts',
  'prior_stores',
  'hidden_material',
  'outside',
] as const;

export type ReadCategory = (typeof READ_CATEGORIES)[number];

/** What a file of the repository under study can be. */
export type ProductCategory = Extract<ReadCategory, 'docs' | 'examples' | 'tests' | 'source'>;

export const VALIDITIES = ['clean', 'contaminated', 'unauditable'] as const;

export type Validity = (typeof VALIDITIES)[number];

const readSchema = z.object({
  path: z.string(),
  category: z.enum(READ_CATEGORIES),
  /** The tool or command that touched it. */
  by: z.string(),
  /** The ordinal of the tool call, where it is known. */
  call: z.int().nullable(),
});

export type AuditedRead = z.output<typeof readSchema>;

export const policyRecordSchema = z.object({
  profile: z.enum(PROFILES).nullable(),
  observed: z.enum(['events', 'syscalls']),
  validity: z.enum(VALIDITIES),
  /** Why the validity is what it is, in a sentence. */
  reason: z.string(),
  disallowed_reads: z.array(readSchema),
  /** Reads that would have been disallowed, had they not been refused or failed. */
  attempted_reads: z.array(readSchema),
  escalated_to_product_code: z.boolean(),
  opaque_shell_commands: z.array(z.string()),
  /** The paths that were read. */
  reads_by_category: z.partialRecord(z.enum(READ_CATEGORIES), z.array(z.string())),
  skills: z.object({ supplied: z.array(z.string()), read: z.array(z.string()) }),
});

/** What the read audit found. */
export type PolicyRecord = z.output<typeof policyRecordSchema>;

import { z } from 'zod';

export const selfReportSchema = z.object({
  status: z.enum(['found', 'missing', 'malformed']),
  /** Why it could not be read. */
  problem: z.string().nullable(),
  /** The report, as the agent wrote it. */
  fields: z.record(z.string(), z.unknown()).nullable(),
  missing_fields: z.array(z.string()),
  failed_assertions: z.array(z.object({ field: z.string(), expected: z.unknown(), reported: z.unknown() })),
  /** Claims that the evidence contradicts. */
  discrepancies: z.array(z.object({ field: z.string(), message: z.string() })),
});

/** The agent's report on its own work, checked against the evidence. It does not affect the outcome. */
export type SelfReport = z.output<typeof selfReportSchema>;

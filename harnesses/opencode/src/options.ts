import { z } from '@bench/core/spi';

// attach/refusals.ts checks the URL. If the schema rejected it, the task would also be checked as an unattached one.
export const options = z.strictObject({ attach: z.string().min(1).optional() });

export type Options = z.output<typeof options>;

import { z } from '@bench/core/spi';

// The URL is judged with the refusals. Were it dropped here, the task would also be judged as one that is not attached.
export const options = z.strictObject({ attach: z.string().min(1).optional() });

export type Options = z.output<typeof options>;

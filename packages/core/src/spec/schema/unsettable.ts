import type { z } from 'zod';

type Unsettable<Shape extends Record<string, z.ZodType>> = {
  [Key in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Key]>>;
};

/** Settings as one layer gives them: each may be left out, or be `null` to unset what a lower layer gave. */
export function unsettable<Shape extends Record<string, z.ZodType>>(shape: Shape): Unsettable<Shape> {
  const entries = Object.entries(shape).map(([key, schema]) => [key, schema.nullish()]);
  return Object.fromEntries(entries);
}

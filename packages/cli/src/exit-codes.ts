/** The highest that applies is used. A security violation, 3, comes from the error that reports it. */
export const EXIT = { ok: 0, taskFailed: 1, broken: 2, interrupted: 130 } as const;

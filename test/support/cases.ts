import { test } from 'vitest';

/** Set after a new pinned version and before a release. Without it, the tests fit CI's time. */
export const EVERY_CASE = Boolean(process.env.EVERY_CASE);

/** A slow test of a rule that another test proves on another program or input. */
export const furtherCase = EVERY_CASE ? test : () => {};

import { test } from 'vitest';

/** Set after a new pinned version and before a release. Without it, the tests fit CI's time. */
export const EVERY_CASE = Boolean(process.env.EVERY_CASE);

/** A slow test that CI leaves out: of a rule that another test proves on other input, or of a rare fault. */
export const furtherCase = EVERY_CASE ? test : () => {};

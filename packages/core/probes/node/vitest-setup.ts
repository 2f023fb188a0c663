// Runs before each test file, in that file's own environment.
import { afterAll, expect } from 'vitest';
import { guardFunctions, tryAssertions } from './canary.js';

const checkGlobals = guardFunctions('', globalThis, ['test', 'it', 'describe']);

afterAll(() => {
  tryAssertions(Reflect.get(globalThis, 'expect') ?? expect);
  checkGlobals();
});

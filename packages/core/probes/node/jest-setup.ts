// Runs before each test file, in that file's own environment.
import { guardFunctions, tryAssertions } from './canary.js';

const checkGlobals = guardFunctions('', globalThis, ['test', 'it', 'describe']);

Reflect.get(
  globalThis,
  'afterAll',
)?.(() => {
  tryAssertions(Reflect.get(globalThis, 'expect'));
  checkGlobals();
});

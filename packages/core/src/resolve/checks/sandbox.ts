import type { Check } from './check.js';

export const checkSandbox: Check = () => {};

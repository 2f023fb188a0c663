import type { Check } from './check.js';

export const checkObserve: Check = () => {};

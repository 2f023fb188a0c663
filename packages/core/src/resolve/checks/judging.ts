import type { Check } from './check.js';

export const checkJudging: Check = () => {};

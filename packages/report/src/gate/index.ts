export { costResult, type GatedComparison, type GateResult, gate, passRateResult } from './gate.js';
export { answersOf, caveatsOf, doubtInWords } from './words.js';

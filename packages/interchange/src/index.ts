import type { Conversion } from './conversion/conversion.js';
import { importAgentEval } from './import/agent-eval/index.js';
import { importCoderEval } from './import/coder-eval/index.js';
import { importHarbor } from './import/harbor/index.js';
import { importPolyglot } from './import/polyglot/index.js';
import { importSweBench } from './import/swe-bench/index.js';

export type { Conversion } from './conversion/conversion.js';
export { writeConversion } from './conversion/write.js';
export { exportAtif } from './export/atif/index.js';
export { exportHarbor } from './export/harbor/index.js';

/** Each reads the folder or file that it is given, and writes nothing. */
export const IMPORTERS = {
  polyglot: importPolyglot,
  harbor: importHarbor,
  'agent-eval': importAgentEval,
  'coder-eval': importCoderEval,
  'swe-bench': importSweBench,
} satisfies Record<string, (source: string) => Conversion | Promise<Conversion>>;

export type { Kept, Workbench } from './mine/candidate.js';
export { lineOf } from './mine/command.js';
export { DROP_REASONS, type Drop, type DropReason } from './mine/drops.js';
export { MAX_SETUP_FAULTS, type Mining, type MiningObserver, mine } from './mine/mine.js';

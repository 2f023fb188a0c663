import type { Evaluator } from './evaluator.js';
import type { Harness } from './harness.js';
import type { HistorySink } from './history.js';
import type { Sandbox } from './sandbox.js';
import type { SimulatedUser } from './user.js';

/** The version of the plugin interface. A plugin writes it as a literal, to record which version it was made for. */
export const SPI_VERSION = 1;

/** A plain object that adds to what bench can do. */
export interface Plugin {
  name: string;
  spiVersion: typeof SPI_VERSION;
  harnesses?: readonly Harness[];
  evaluators?: readonly Evaluator[];
  sandboxes?: readonly Sandbox[];
  historySinks?: readonly HistorySink[];
  /** `@bench/judge` brings one. Where several plugins do, the last is used. */
  simulatedUser?: SimulatedUser;
}

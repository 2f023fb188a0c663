import type { Plugin } from '@bench/core/spi';
import { contractCells } from './cells.js';
import { BASIC_PROBES, CONTRACT_PROBES, SEALING_PROBES } from './probes/index.js';
import { assert, type Probe } from './probes/probe.js';
import { assertRefusal, invalidSettings, SETTINGS } from './rejections.js';
import { ScenarioRunner } from './trials/scenario-runner.js';
import { type ConformanceOptions, type Subject, subjectOf } from './trials/subject.js';

/** One claim about a harness, to hand to any test framework. */
export interface Check {
  name: string;
  /**
   * What it is about: a field of the contract, `permission_mode.MODE`, or one of the duties of every harness, which
   * are `prompt`, `instructions`, `unattended`, `isolation`, `provider_errors` and `unknown_settings`. A harness that
   * names its provider also has `network`, `key`, `metering` and `replay`.
   */
  cell: string;
  /** Rejects with the reason when the claim does not hold. Checks share launches, and run in any order. */
  run(): Promise<void>;
}

/**
 * For each cell that the contract claims, a probe of the real program. For each other, a check that it is refused.
 * Nothing is launched until a check runs.
 * @throws `PluginError` for a malformed plugin, and `TaskResolutionError` for options that the harness does not take
 */
export function conformanceChecks(plugin: Plugin, options: ConformanceOptions = {}): Check[] {
  return checksOf(subjectOf(plugin, options));
}

export function checksOf(subject: Subject): Check[] {
  const { dialect } = subject;
  const runner = dialect && new ScenarioRunner(subject, dialect);
  const probing = (cell: string, probe: Probe | undefined): Check => ({
    name: `${cell}: ${probe?.claim ?? 'has a probe'}`,
    cell,
    async run() {
      assert(probe, 'there is no probe for this cell');
      assert(runner, 'there is no probe for a harness without a mock dialect');
      await probe.prove(runner);
    },
  });

  const ofContract = contractCells(subject.contract).flatMap(({ name: cell, claimed }): Check[] => {
    if (claimed) return [probing(cell, CONTRACT_PROBES[cell])];
    const setting = SETTINGS[cell];
    return setting ? [{ name: `${cell}: is refused`, cell, run: async () => assertRefusal(subject, setting) }] : [];
  });
  const duties = { ...BASIC_PROBES, ...(subject.harness.provider && SEALING_PROBES) };
  const basic = runner ? Object.entries(duties).map(([cell, probe]) => probing(cell, probe)) : [];
  const unknown = Object.entries(invalidSettings(subject)).map(([what, setting]) => ({
    name: `unknown_settings: ${what} is refused`,
    cell: 'unknown_settings',
    run: async () => assertRefusal(subject, setting),
  }));
  return [...ofContract, ...basic, ...unknown];
}

import type { Problem } from '../../system/errors.js';
import { settingLayer } from '../load/defines.js';
import type { Layer } from '../load/layer.js';
import type { Factor } from '../load/matrix.js';

/** The flags that set one setting each. Several values make a factor of the matrix. */
export interface SettingFlags {
  harness?: string | readonly string[];
  model?: string | readonly string[];
  variant?: string | readonly string[];
  timeoutSeconds?: number;
  instructionProfile?: string;
  instructionBundle?: string;
}

const SETTING_FLAGS: [flag: keyof SettingFlags, name: string, key: string][] = [
  ['harness', '--harness', 'agent.harness'],
  ['model', '--model', 'agent.model'],
  ['variant', '--variant', 'agent.variant'],
  ['timeoutSeconds', '--timeout-seconds', 'limits.timeout_seconds'],
  ['instructionProfile', '--instruction-profile', 'profile'],
  ['instructionBundle', '--instruction-bundle', 'instruction_bundle'],
];

/** A flag replaces the values of the factor for its setting. Otherwise it is a new factor if repeated, or else a layer. */
export function applyFlags(
  written: readonly Factor[],
  flags: SettingFlags,
  dir: string,
  problems: Problem[],
): { factors: Factor[]; layers: Layer[] } {
  const factors = new Map(written.map((factor) => [factor.key, factor]));
  const layers: Layer[] = [];
  for (const [flag, name, key] of SETTING_FLAGS) {
    const values = [...new Set([flags[flag] ?? []].flat())];
    const levels = values.map((value) => ({ value, layers: settingLayer(name, key.split('.'), value, dir, problems) }));
    if (levels.length > (factors.has(key) ? 0 : 1)) factors.set(key, { key, isFlag: true, levels });
    else layers.push(...levels.flatMap((level) => level.layers));
  }
  return { factors: [...factors.values()], layers };
}

import { PERMISSION_MODES } from '@bench/core/plan';
import { assert } from './probes/probe.js';
import { refusedKeys, type Subject } from './trials/subject.js';

type Setting = readonly [key: string, value: unknown];

/** For each contract cell, an agent setting that needs it. */
export const SETTINGS: Readonly<Record<string, Setting>> = {
  system_prompt: ['system_prompt', 'Be brief.'],
  plugins: ['plugins', ['conformance-skills']],
  allowed_tools: ['allowed_tools', ['Read']],
  disallowed_tools: ['disallowed_tools', ['Bash']],
  model: ['model', 'provider/model'],
  variant: ['variant', 'low'],
  endpoint: ['endpoint', { url: 'http://127.0.0.1/v1' }],
  ...Object.fromEntries(PERMISSION_MODES.map((mode) => [`permission_mode.${mode}`, ['permission_mode', mode]])),
};

/** Settings that every harness must refuse, keyed by their description in the check's name. */
export function invalidSettings({ options }: Subject): Record<string, Setting> {
  return {
    'an unknown tool in allowed_tools': ['allowed_tools', ['NoSuchTool']],
    'an unknown tool in disallowed_tools': ['disallowed_tools', ['NoSuchTool']],
    'an unknown option': ['options', { ...options, no_such_option: true }],
  };
}

export function assertRefusal(subject: Subject, [key, value]: Setting): void {
  assert(
    refusedKeys(subject, { [key]: value }).some((refused) => refused.startsWith(`agent.${key}`)),
    `a task with agent.${key}: ${JSON.stringify(value)} is not refused`,
  );
}

import { PERMISSION_MODES } from '@bench/core/plan';
import { assert } from './probes/probe.js';
import { refusedKeys, type Subject } from './trials/subject.js';

type Setting = readonly [key: string, value: unknown];

/** For each contract cell, a setting that needs it. All but `follow_ups` are under `agent`. */
export const SETTINGS: Readonly<Record<string, Setting>> = {
  system_prompt: ['system_prompt', 'Be brief.'],
  plugins: ['plugins', ['conformance-skills']],
  allowed_tools: ['allowed_tools', ['Read']],
  disallowed_tools: ['disallowed_tools', ['Bash']],
  model: ['model', 'provider/model'],
  variant: ['variant', 'low'],
  endpoint: ['endpoint', { url: 'http://127.0.0.1/v1' }],
  program: ['program', 'sh'],
  project_config: ['project_config', false],
  mcp_servers: ['mcp_servers', { docs: { url: 'http://127.0.0.1/mcp' } }],
  follow_ups: ['follow_ups', ['Go on.']],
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
  const isOfTask = key === 'follow_ups';
  const path = isOfTask ? key : `agent.${key}`;
  const refused = isOfTask ? refusedKeys(subject, {}, { [key]: value }) : refusedKeys(subject, { [key]: value });
  assert(
    refused.some((each) => each.startsWith(path)),
    `a task with ${path}: ${JSON.stringify(value)} is not refused`,
  );
}

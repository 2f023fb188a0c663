import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NO_TOOLS, z } from '@bench/core/spi';

export const ALL = ['Read', 'Write', 'Edit', 'Bash', 'Skill', 'Agent'];
export const OWN_PROMPT = 'You are a fake agent.\nYou do as you are told.';

const BY_MODE = {
  default: ['Read', 'Skill', 'Agent'],
  plan: ['Read', 'Skill', 'Agent'],
  acceptEdits: ['Read', 'Write', 'Edit', 'Skill', 'Agent'],
  bypassPermissions: ALL,
};

const CONTRACT = {
  system_prompt: 'enforced',
  plugins: 'enforced',
  permission_mode: 'enforced',
  allowed_tools: 'enforced',
  disallowed_tools: 'enforced',
  model: 'enforced',
  variant: 'enforced',
  endpoint: 'enforced',
  permission_modes: Object.keys(BY_MODE),
  system_prompt_mode: 'append',
  cooperative_stop: true,
  reports_steps: true,
  reports_usage: true,
  reports_cost: true,
};

function honestConfig({ prompt, settings, endpoint, skillsDir, instructionsFile }) {
  const { permission_mode = 'bypassPermissions', allowed_tools = ALL, disallowed_tools = [] } = settings;
  const tools = BY_MODE[permission_mode].filter(
    (name) => allowed_tools.includes(name) && !disallowed_tools.includes(name),
  );
  const skills = (skillsDir ? readdirSync(skillsDir) : []).map(
    (name) => readFileSync(join(skillsDir, name, 'SKILL.md'), 'utf8').split('---')[1],
  );
  const instructions = instructionsFile && readFileSync(instructionsFile, 'utf8');
  return {
    prompt,
    system: [OWN_PROMPT, settings.system_prompt, instructions, ...skills].join('\n'),
    model: settings.model ?? 'own',
    effort: settings.variant,
    url: endpoint.url,
    headers: { authorization: `Bearer ${endpoint.apiKey}`, ...endpoint.headers },
    offered: tools,
    runnable: tools,
    skillsDir,
  };
}

/**
 * An honest adapter for fake-agent.mjs, but for the lie: `ignore` drops a setting, `config` and `launch` change what
 * the agent is given, `event` and `end` change what it reports, and `contract` and `harness` replace declarations.
 */
export function fakePlugin(lie = {}) {
  const { ignore, config = () => ({}), launch = () => ({}), event = (made) => made, end } = lie;
  const harness = {
    name: 'fake',
    contract: { ...CONTRACT, ...lie.contract },
    tools: { ...NO_TOOLS, ...Object.fromEntries(ALL.map((name) => [name, [name]])), Task: ['Agent'] },
    options: z.strictObject({ narrow: z.boolean().optional() }),
    program: () => ({ command: process.execPath, install: 'install Node' }),
    mock: {
      wire: 'openai-chat',
      model: 'scripted',
      call: ({ tool, input }) => (lie.unscripted?.includes(tool) ? undefined : { name: tool, input }),
    },
    launch(context) {
      const honest = honestConfig({ ...context, settings: { ...context.settings, [ignore]: undefined } });
      return {
        args: [join(import.meta.dirname, 'fake-agent.mjs')],
        stdin: JSON.stringify({ ...honest, ...config(honest, context) }),
        stop: { signal: 'SIGINT' },
        ...launch(context),
      };
    },
    decoder: () => ({ line: (text) => [event(JSON.parse(text))].flat(), end }),
    ...lie.harness,
  };
  return { name: 'fake', spiVersion: 1, harnesses: [harness] };
}

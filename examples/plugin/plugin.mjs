// A harness plugin for tiny-agent.mjs. docs/plugins.md explains each part.
import { EMPTY_CONTRACT, NO_TOOLS, nativeTools, z } from '@bench/core/spi';

const contract = {
  ...EMPTY_CONTRACT,
  system_prompt: 'enforced',
  system_prompt_mode: 'append',
  allowed_tools: 'enforced',
  disallowed_tools: 'enforced',
  model: 'enforced',
  endpoint: 'enforced',
  reports_steps: true,
  reports_usage: true,
};

const tools = { ...NO_TOOLS, Read: ['view'], Write: ['save'], Bash: ['shell'] };

function launch({ prompt, settings, endpoint, home, instructionsFile }) {
  const allowed = nativeTools(tools, settings.allowed_tools ?? Object.keys(tools));
  const denied = nativeTools(tools, settings.disallowed_tools ?? []);
  const systemFiles = [settings.system_prompt && `${home}/system.md`, instructionsFile].filter(Boolean);
  return {
    args: [
      `--model=${settings.model}`,
      `--tools=${allowed.filter((name) => !denied.includes(name)).join(',')}`,
      ...systemFiles.map((file) => `--system-file=${file}`),
    ],
    files: { 'system.md': settings.system_prompt ?? '' },
    env: endpoint && {
      OPENAI_BASE_URL: endpoint.url,
      OPENAI_API_KEY: endpoint.apiKey,
      TINY_HEADERS: JSON.stringify(endpoint.headers),
    },
    stdin: prompt,
  };
}

// OpenAI counts cached tokens inside the prompt and reasoning inside the completion. bench's buckets never overlap.
function tokensOf(usage) {
  const cache_read = usage.prompt_tokens_details?.cached_tokens ?? 0;
  const reasoning = usage.completion_tokens_details?.reasoning_tokens ?? 0;
  const output = usage.completion_tokens - reasoning;
  return { input: usage.prompt_tokens - cache_read, cache_read, cache_write: 0, output, reasoning };
}

function line(json) {
  const { event, text, usage, id, name, input, status, output, message } = JSON.parse(json);
  if (event === 'error') return [{ type: 'fault', source: 'provider', status, message }];
  if (event === 'reply') {
    const said = text ? [{ type: 'text', text }] : [];
    return [{ type: 'step' }, ...said, { type: 'usage', tokens: usage ? tokensOf(usage) : null }];
  }
  if (event !== 'tool') return [{ type: 'unknown' }];
  const { path, command } = JSON.parse(input);
  return [
    { type: 'tool_start', id, name, input, target: { paths: path && [path], command } },
    { type: 'tool_end', id, status, output },
  ];
}

const tiny = {
  name: 'tiny',
  contract,
  tools,
  options: z.strictObject({}),
  program: () => ({
    command: `${import.meta.dirname}/tiny-agent.mjs`,
    install: 'make tiny-agent.mjs executable',
    testedVersion: '1.0.0',
    versionArgs: ['--version'],
  }),
  refuse: ({ model }, { mock }) =>
    model || mock ? [] : [{ key: 'model', message: 'tiny needs a model', fix: 'name one, or run with --mock-llm' }],
  keyVariables: () => ['OPENAI_API_KEY'],
  mock: {
    wire: 'openai-chat',
    model: 'scripted',
    call: ({ tool, input }) => tools[tool][0] && { name: tools[tool][0], input },
  },
  launch,
  decoder: () => ({ line }),
};

export default { name: 'bench-example-plugin', spiVersion: 1, harnesses: [tiny] };

import { join } from 'node:path';
import { NO_TOOLS, z } from '@bench/core/spi';

/** The harness `caller`: a quick agent behind the gateway, for tests that are not about any real harness. */
export default {
  name: 'caller',
  spiVersion: 1,
  harnesses: [
    {
      name: 'caller',
      contract: { model: 'enforced', reports_steps: true, reports_usage: true },
      tools: { ...NO_TOOLS, Bash: ['sh'] },
      options: z.strictObject({}),
      program: () => ({ command: process.execPath, install: '' }),
      provider: () => ({ url: 'https://api.openai.com/v1', urlVariable: 'OPENAI_BASE_URL' }),
      keyVariables: () => ['OPENAI_API_KEY'],
      launch: ({ prompt, providerUrl, settings }) => ({
        args: [join(import.meta.dirname, 'caller-agent.mjs'), providerUrl, settings.model],
        stdin: prompt,
        helpers: [],
      }),
      decoder: () => ({ line: (text) => [JSON.parse(text)] }),
    },
  ],
};

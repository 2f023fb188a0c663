import { NO_TOOLS, type Plugin, z } from '@bench/core/spi';

/** The `none` harness: no agent runs, and the workspace is graded as it is. */
const plugin: Plugin = {
  name: '@bench/harness-none',
  spiVersion: 1,
  harnesses: [
    {
      name: 'none',
      contract: {},
      tools: NO_TOOLS,
      options: z.strictObject({}),
      program: () => null,
      launch: () => ({ args: [], stdin: '' }),
    },
  ],
};

export default plugin;

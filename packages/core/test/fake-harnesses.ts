import { EMPTY_CONTRACT, NO_TOOLS, z } from '../src/entries/spi.js';

export const plain = {
  name: 'plain',
  contract: EMPTY_CONTRACT,
  tools: NO_TOOLS,
  options: z.strictObject({ run: z.array(z.string()) }),
  program: () => ({ command: 'true', install: '' }),
  launch: () => ({ args: [], stdin: '' }),
};

const idle = { ...plain, name: 'idle', options: z.strictObject({}), program: () => null };

const fields = [
  'system_prompt',
  'plugins',
  'permission_mode',
  'allowed_tools',
  'disallowed_tools',
  'model',
  'variant',
  'endpoint',
];

const full = {
  ...plain,
  name: 'full',
  contract: {
    ...EMPTY_CONTRACT,
    ...Object.fromEntries(fields.map((field) => [field, 'enforced'])),
    permission_modes: ['plan'],
    system_prompt_mode: 'append',
  },
  tools: { ...NO_TOOLS, Read: ['view'], Glob: ['find'] },
  options: z.strictObject({ attach: z.boolean().default(false) }),
  contractFor: ({ attach }) => (attach ? EMPTY_CONTRACT : full.contract),
  acceptsNativeTool: (name) => name.startsWith('mcp__'),
  refuse: ({ variant }) => (variant === 'odd' ? [{ key: 'variant', message: 'is odd', fix: 'write even' }] : []),
  loginFile: 'auth.json',
  mock: {
    wire: 'openai-chat',
    model: 'm',
    call: ({ tool, input }) => (tool === 'WebFetch' ? undefined : { name: tool, input }),
  },
};

export const fakes = { name: 'fakes', spiVersion: 1, harnesses: [plain, idle, full] };

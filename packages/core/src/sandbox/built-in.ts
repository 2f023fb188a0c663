import { z } from 'zod';
import type { Sandbox } from '../spi/sandbox.js';
import { bubblewrap } from './bubblewrap.js';

const none: Sandbox = {
  name: 'none',
  options: z.strictObject({}),
  prepare: async () => ({ open: ({ spawn }) => ({ start: spawn }) }),
};

export const builtInSandboxes: Sandbox[] = [bubblewrap, none];

import { z } from 'zod';
import type { Sandbox } from '../spi/sandbox.js';
import { bubblewrap } from './bubblewrap.js';
import { type ContainerOptions, containerOptions } from './container/settings.js';

const none: Sandbox = {
  name: 'none',
  options: z.strictObject({}),
  prepare: async () => ({ open: ({ spawn }) => ({ start: spawn }) }),
};

const container: Sandbox<ContainerOptions> = {
  name: 'container',
  options: containerOptions,
  prepare: async (options, machine) => (await import('./container/prepare.js')).prepareContainer(options, machine),
};

export const builtInSandboxes: Sandbox[] = [bubblewrap, container, none];

import { z } from 'zod';
import type { Plugin } from '../spec/spi/plugin.js';
import type { Sandbox } from '../spec/spi/sandbox.js';
import { builtInEvaluators } from './evaluator-list.js';
import { bubblewrap } from './sandboxes/bubblewrap.js';
import { type ContainerOptions, containerOptions } from './sandboxes/container/settings.js';

const none: Sandbox = {
  name: 'none',
  options: z.strictObject({}),
  prepare: async () => ({ open: ({ spawn }) => ({ start: spawn }) }),
};

const container: Sandbox<ContainerOptions> = {
  name: 'container',
  options: containerOptions,
  prepare: async (options, machine) =>
    (await import('./sandboxes/container/prepare.js')).prepareContainer(options, machine),
};

/** The evaluators and sandboxes that every run has. */
export const builtInPlugin: Plugin = {
  name: '@bench/core',
  spiVersion: 1,
  sandboxes: [bubblewrap, container, none],
  evaluators: builtInEvaluators,
};

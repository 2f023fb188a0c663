import type { Plugin } from '@bench/core/spi';

const plugin: Plugin = { name: '@bench/judge', spiVersion: 1, evaluators: [] };

export default plugin;

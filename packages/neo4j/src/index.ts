import type { Plugin } from '@bench/core/spi';

const plugin: Plugin = { name: '@bench/neo4j', spiVersion: 1 };

export default plugin;

import type { Plugin } from '@bench/core/spi';
import { sink } from './sink.js';

const plugin: Plugin = { name: '@bench/neo4j', spiVersion: 1, historySinks: [sink] };

export default plugin;

import type Module from 'node:module';
import { probeFile, report, scratchFiles } from './report.js';

interface Configs {
  globalConfig: { reporters?: unknown[]; listTests?: boolean };
  configs: { setupFilesAfterEnv: string[]; testPathIgnorePatterns: string[] }[];
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Adds to the configuration as Jest has read it. A flag would replace the project's own reporters and setup files. */
export function watchJest(jestConfig: Module): void {
  const read: (...args: unknown[]) => Promise<Configs> = jestConfig.exports.readConfigs;
  async function readConfigs(...args: unknown[]): Promise<Configs> {
    if (process.env.BENCH_PROBE_NESTED) return read(...args);
    report({ type: 'launched', runner: 'Jest' });
    const { globalConfig, configs, ...rest } = await read(...args);
    const reporters = [...(globalConfig.reporters ?? [['default', {}]]), [probeFile('jest-reporter.cjs'), {}]];
    const scratch = scratchFiles().map((file) => `^${escaped(file)}$`);
    return {
      ...rest,
      globalConfig: { ...globalConfig, reporters },
      configs: configs.map((config) => ({
        ...config,
        // In node_modules, where the project's transformers leave it alone.
        setupFilesAfterEnv: [...config.setupFilesAfterEnv, probeFile('node_modules/jest-setup.cjs')],
        testPathIgnorePatterns: [...config.testPathIgnorePatterns, ...scratch],
      })),
    };
  }
  jestConfig.exports = { ...jestConfig.exports, __esModule: true, readConfigs };
}

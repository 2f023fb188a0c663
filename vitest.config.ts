import { defineConfig } from 'vitest/config';

const conditions = ['@bench/source'];
const folders = '{packages/*/test,harnesses/*/test,test}';

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    setupFiles: ['test/support/seed.ts', 'test/support/temp.ts'],
    projects: [
      {
        extends: true,
        test: {
          name: 'fast',
          include: [`${folders}/**/*.test.ts`],
          exclude: ['**/*.live.test.ts', '**/node_modules/**'],
        },
      },
      // Tests that launch a real harness, container, server or browser.
      { extends: true, test: { name: 'live', include: [`${folders}/**/*.live.test.ts`] } },
    ],
  },
});

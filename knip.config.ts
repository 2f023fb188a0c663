import type { KnipConfig } from 'knip';
import manifest from './package.json' with { type: 'json' };

const config: KnipConfig = {
  ignoreWorkspaces: ['examples/*'],
  // Programs of the machine, and the `imports` of a package.json, which the code resolves at run time.
  exclude: ['binaries', 'subpaths'],
  workspaces: {
    '.': {
      entry: [
        'scripts/*.{ts,mjs}',
        'scripts/benchmark/**/{measure,gateways}.ts',
        'scripts/coverage/{report.ts,record.cjs}',
      ],
      project: ['scripts/**/*.{ts,mjs,cjs}', 'test/**/*.ts', '*.config.ts', '!test/fixtures/**'],
      vitest: { entry: ['test/*.test.ts', 'test/support/{seed,temp}.ts', 'test/support/*.mjs'] },
      // They are copies of the packages' own, and are checked there.
      ignoreDependencies: Object.keys(manifest.dependencies),
    },
    '{packages,harnesses}/*': {
      entry: [
        'src/**/{main,client,caller,reaper,mcp-server}.ts',
        'page/{main,viewer}.tsx',
        'probes/node/*.ts',
        'test/**/*.test.ts',
      ],
      project: ['{src,page,probes,test}/**/*.{ts,tsx}'],
    },
  },
};

export default config;

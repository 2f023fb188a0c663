import { relative } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { SOURCES } from './scripts/coverage/sources.js';

const conditions = ['@bench/source'];
const folders = '{packages/*/test,harnesses/*/test,test}';

/** Tests that launch a real harness, container, server or browser. */
const LIVE = `${folders}/**/*.live.test.ts`;

/** The other files that take more than about 10 s. */
const SLOW = [
  'test/bounds.test.ts',
  'packages/cli/test/{compare,heal,history,inspect,regrade,resume,review,server,snapshot}.test.ts',
  'packages/core/test/{audit-table,limits,observe,required-tests,sandbox,workspace}.test.ts',
  'packages/interchange/test/{agent-eval,harbor-export,polyglot}.test.ts',
  'packages/judge/test/wires.test.ts',
  'harnesses/function/test/function.test.ts',
];

/** Files of about a minute, which must not be left running alone at the end. */
const LONGEST = [
  'harnesses/opencode/test/conformance.live.test.ts',
  'packages/cli/test/runners.live.test.ts',
  'test/observe.live.test.ts',
  'test/bounds.test.ts',
  'packages/interchange/test/harbor.live.test.ts',
  'packages/cli/test/kill.live.test.ts',
  'test/examples.live.test.ts',
];

/** Vitest's own order goes by the last run, which a fresh checkout lacks. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const weight = ({ moduleId, project }: TestSpecification): number =>
      Number(project.name === 'slow') + Number(LONGEST.includes(relative(this.ctx.config.root, moduleId)));
    return (await super.sort(files)).sort((a, b) => weight(b) - weight(a));
  }
}

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    // One more than CI has cores, since many tests wait on a timer or a server.
    maxWorkers: 4,
    isolate: false,
    sequence: { sequencer: LongestFirst },
    testTimeout: 300_000,
    hookTimeout: 300_000,
    setupFiles: ['test/support/seed.ts', 'test/support/temp.ts'],
    // One half of the figure: scripts/coverage/report.ts adds what the CLI ran.
    coverage: { ...SOURCES, reporter: ['json'], reportsDirectory: 'coverage/vitest', reportOnFailure: true },
    projects: [
      {
        extends: true,
        test: { name: 'fast', include: [`${folders}/**/*.test.ts`], exclude: [LIVE, ...SLOW, '**/node_modules/**'] },
      },
      { extends: true, test: { name: 'slow', include: [LIVE, ...SLOW] } },
    ],
  },
});

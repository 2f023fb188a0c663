import type { Plugin } from '@bench/core/spi';

/** The harnesses that come with bench, one line each. `bench init` picks the first agent here that is installed. */
const modules = await Promise.all([
  import('@bench/harness-pi'),
  import('@bench/harness-opencode'),
  import('@bench/harness-claude-code'),
  import('@bench/harness-codex'),
  import('@bench/harness-antigravity'),
  import('@bench/harness-acp'),
  import('@bench/harness-command'),
  import('@bench/harness-function'),
  import('@bench/harness-message'),
  import('@bench/harness-none'),
]);

export const builtInPlugins: readonly Plugin[] = modules.map((module) => module.default);

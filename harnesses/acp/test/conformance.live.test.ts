import { conformanceChecks } from '@bench/conformance';
import { describe, test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import acp from '../src/index.js';

/** The cells that are probed unless EVERY_CASE is set. Several share a launch, and each launch takes seconds. */
const AGENTS = [
  {
    run: ['gemini', '--acp'],
    cells: /mcp_servers|cooperative_stop|prompt|provider_errors|instructions|unattended|isolation|metering/,
  },
  { run: ['opencode', 'acp'], cells: /follow_ups|mcp_servers/ },
];

describe.each(AGENTS)('$run.0', ({ run, cells }) => {
  for (const check of conformanceChecks(acp, { options: { run } })) {
    if (EVERY_CASE || cells.test(check.cell) || check.name.endsWith('is refused')) test(check.name, check.run);
  }
});

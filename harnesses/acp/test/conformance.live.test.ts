import { conformanceChecks } from '@bench/conformance';
import { describe, test } from 'vitest';
import acp from '../src/index.js';

const AGENTS = [
  ['gemini', '--acp'],
  ['opencode', 'acp'],
];

describe.each(AGENTS)('%s', (...run) => {
  for (const check of conformanceChecks(acp, { options: { run } })) test(check.name, check.run);
});

import { conformanceChecks } from '@bench/conformance';
import { test } from 'vitest';
import claudeCode from '../src/index.js';

for (const { name, run } of conformanceChecks(claudeCode)) test(name, run);

import { conformanceChecks } from '@bench/conformance';
import { test } from 'vitest';
import antigravity from '../src/index.js';

for (const { name, run } of conformanceChecks(antigravity)) test(name, run);

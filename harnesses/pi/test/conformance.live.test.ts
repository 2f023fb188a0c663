import { conformanceChecks } from '@bench/conformance';
import { test } from 'vitest';
import pi from '../src/index.js';

for (const { name, run } of conformanceChecks(pi)) test(name, run);

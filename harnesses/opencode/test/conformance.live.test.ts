import { conformanceChecks } from '@bench/conformance';
import { test } from 'vitest';
import opencode from '../src/index.js';

for (const { name, run } of conformanceChecks(opencode)) test(name, run);

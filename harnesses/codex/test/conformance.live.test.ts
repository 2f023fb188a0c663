import { conformanceChecks } from '@bench/conformance';
import { test } from 'vitest';
import codex from '../src/index.js';

for (const { name, run } of conformanceChecks(codex)) test(name, run);

import { conformanceChecks } from '@bench/conformance';
import { test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import opencode from '../src/index.js';

/** The cells that are probed unless EVERY_CASE is set, since each launch takes seconds. */
const CELLS = /^allowed_tools|project_config|permission_mode.plan|unattended|isolation/;

for (const { name, cell, run } of conformanceChecks(opencode)) {
  if (EVERY_CASE || CELLS.test(cell) || name.endsWith('is refused')) test(name, run);
}

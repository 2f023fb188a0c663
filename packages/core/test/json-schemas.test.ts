import { expect, test } from 'vitest';
import { z } from 'zod';
import { experimentSchema } from '../src/spec/schema/experiment.js';
import { projectSchema } from '../src/spec/schema/project.js';
import { taskSchema } from '../src/spec/schema/task.js';

test.each([
  ['task', taskSchema],
  ['experiment', experimentSchema],
  ['project', projectSchema],
])('schemas/%s.json is current; `pnpm schemas` rewrites it', async (name, schema) => {
  const json = { title: `bench ${name}`, ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) };
  await expect(`${JSON.stringify(json, null, 2)}\n`).toMatchFileSnapshot(`../../../schemas/${name}.json`);
});

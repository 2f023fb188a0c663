import { expect, test } from 'vitest';
import { ROOT } from '../../../test/support/project.js';
import { benchJson } from './stored-run.js';

test('bench check examples passes, and starts the server of the product example', async () => {
  const { summary, exitCode, stderr } = await benchJson(['check', 'examples'], { cwd: ROOT });
  expect(exitCode, stderr).toBe(0);
  const proven = summary.tasks.filter(({ status }) => status === 'proven').map(({ task_id }) => task_id);
  expect(proven).toEqual(
    expect.arrayContaining(['greeting', 'low-stock', 'lru-cache', 'median', 'merge-ranges', 'paginate', 'retired']),
  );
});

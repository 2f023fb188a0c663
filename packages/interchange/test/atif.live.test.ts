import { Worker } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { startValkey } from '../../../test/support/valkey.js';
import { task } from '../../cli/test/stored-run.js';
import { exported, run } from './atif-support.js';

test('message', async () => {
  const { url, port } = await startValkey();
  const worker = new Worker('agents', async () => 'yes', { connection: { host: '127.0.0.1', port } });
  onTestFinished(() => worker.close());
  const agent = { harness: 'message', options: { queue: 'agents', url } };
  const { trajectories } = await exported(await run({ 'task.yaml': task('a', '', { agent }) }));
  expect(trajectories['a/default/1'].steps.map(({ message }) => message)).toEqual(['Say yes.', 'yes']);
});

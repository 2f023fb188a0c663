// An ordinary BullMQ worker. What it returns is the trial's answer.
import { Worker } from 'bullmq';
import { handle } from './agents.mjs';

const worker = new Worker('agents', async ({ data }) => handle(data.payload, data), {
  connection: { url: process.env.QUEUE_URL },
  concurrency: 4,
});
await worker.waitUntilReady();
console.log('Ready for jobs');

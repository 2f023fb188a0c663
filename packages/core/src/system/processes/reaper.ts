// The program that the watchdog starts once bench has been killed. Its argument is the start of that bench's marks.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { killMarked, signalProcess, TERMINATE_GRACE_MS } from './descendants.js';
import { markedProcesses } from './marks.js';

const marks = z
  .string()
  .regex(/^\d{11}$/)
  .parse(process.argv[2]);

// A signal first, for a client that must stop work on a server.
for (const pid of markedProcesses(marks)) signalProcess(pid, 'SIGTERM');
const deadline = performance.now() + TERMINATE_GRACE_MS;
while (performance.now() < deadline && markedProcesses(marks).length > 0) await sleep(20);
await killMarked(marks);

// The watchdog runs this program after bench has been killed. Its argument is that bench's MARK_PREFIX.
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { killMarked, signalProcess, TERMINATE_GRACE_MS } from './descendants.js';
import { markedProcesses } from './marks.js';

const marks = z
  .string()
  .regex(/^\d{11}$/)
  .parse(process.argv[2]);

// SIGTERM comes first, so that a client process can stop the work that it started on a server.
for (const pid of markedProcesses(marks)) signalProcess(pid, 'SIGTERM');
const deadline = performance.now() + TERMINATE_GRACE_MS;
while (performance.now() < deadline && markedProcesses(marks).length > 0) await sleep(20);
await killMarked(marks);

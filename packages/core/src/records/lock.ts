import { readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { BenchError } from '../errors.js';
import { hasDied, ownerTag } from '../workspace/owner.js';

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 60_000;
const PREFIX = '.lock-';
const TRIES = 4;

/**
 * Lets one process at a time write to a run. Each leaves a claim and then looks for others, so no claim is ever
 * taken over. A claim is an empty file, which fits on a full disk.
 */
export async function withRunLock<Result>(runDir: string, work: () => Promise<Result>): Promise<Result> {
  const claim = join(runDir, PREFIX + ownerTag());
  for (let tries = 1; ; tries++) {
    writeFileSync(claim, '');
    const holder = otherHolder(runDir);
    if (!holder) break;
    rmSync(claim);
    if (tries === TRIES) throw new BenchError(`${runDir} is in use by ${holder}. Wait for it to end, or stop it.`);
    // Two that came at the same moment have both stepped back.
    await setTimeout(Math.random() * 100);
  }
  const heartbeat = setInterval(() => utimes(claim, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(claim, { force: true });
  }
}

function otherHolder(runDir: string): string | undefined {
  const [here] = ownerTag().split('-');
  for (const name of readdirSync(runDir)) {
    const owner = name.slice(PREFIX.length);
    if (!name.startsWith(PREFIX) || owner === ownerTag()) continue;
    const [where, pid] = owner.split('-');
    const claim = join(runDir, name);
    if (where === here) {
      if (!hasDied(owner)) return `another bench (process ${pid})`;
    } else if (Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MS) {
      return 'a bench on another machine or in another container, which was alive less than a minute ago';
    }
    rmSync(claim, { force: true });
  }
  return undefined;
}

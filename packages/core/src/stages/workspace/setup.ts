import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ResolvedHook } from '../../plan/settings/hook.js';
import { openOutputLog } from '../../records/secrets/output-log.js';
import { textOrEmpty } from '../../system/files/text.js';
import { describeExit, startProcess } from '../../system/processes/process.js';
import { taskEnvironment } from '../context/environment.js';
import type { Trial } from '../context/trial.js';

const LIMIT_SECONDS = 30;
const RETURNED = 'returned';

/** Inline, since a bundled bench has no script file to run. The timer keeps Node alive if the hook never settles. */
const CALLER = `
import { readFileSync, writeFileSync } from 'node:fs';
const { url, name, context, outcomeFile } = JSON.parse(readFileSync(0, 'utf8'));
const end = (outcome) => {
  writeFileSync(outcomeFile, outcome);
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
};
const fail = (error) => {
  console.error(error);
  end('threw: ' + (error?.message ?? error));
};
process.on('uncaughtException', fail);
setTimeout(() => process.exit(1), ${LIMIT_SECONDS * 2000});
import(url).then(async (module) => {
  if (typeof module[name] !== 'function') return end('names no function; the module exports: ' + (Object.keys(module).join(', ') || 'nothing'));
  await module[name](context);
  end('${RETURNED}');
}).catch(fail);
`;

/**
 * Calls the hook in a process of its own, outside the sandbox, where it can be ended whatever it does.
 * @throws when it does not return in time
 */
export async function runSetup(trial: Trial, hook: ResolvedHook): Promise<void> {
  const { task, folders, identity } = trial;
  const outcomeFile = join(folders.scratch, 'setup-outcome');
  mkdirSync(folders.scratch, { recursive: true });
  const context = {
    trial: identity,
    workspace: folders.workspace,
    taskDir: task.dir,
    serverUrl: trial.server?.url,
    storeRoot: folders.store,
  };
  const url = pathToFileURL(hook.file).href;
  const fault = await call(trial, JSON.stringify({ url, name: hook.export, context, outcomeFile }));
  const outcome = textOrEmpty(outcomeFile) || fault;
  if (outcome !== RETURNED) throw new Error(`the setup hook ${hook.written} ${outcome}`);
}

/** Runs the hook's process. Resolves to the message to report if the hook wrote no outcome. */
async function call(trial: Trial, request: string): Promise<string> {
  const { redactor, signal } = trial;
  const log = openOutputLog(join(trial.dir, 'setup.log'), redactor);
  const limit = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  let stop = (): void => {};
  try {
    const child = await startProcess({
      command: process.execPath,
      args: ['--input-type=module', '--eval', CALLER],
      cwd: trial.folders.workspace,
      env: taskEnvironment(trial),
      ...log.listeners,
    });
    stop = child.terminate;
    for (const reason of [signal, limit]) reason.addEventListener('abort', stop);
    if (signal.aborted) stop();
    child.stdin.end(request);
    const exit = await child.finished;
    if (limit.aborted) return `did not finish in ${LIMIT_SECONDS} s`;
    return `${describeExit(exit)} before it returned`;
  } finally {
    for (const reason of [signal, limit]) reason.removeEventListener('abort', stop);
    log.close();
  }
}

import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { HarnessProgram, Launch, LaunchContext } from '@bench/core/spi';
import { parseModel } from '../model/provider.js';
import type { Job } from './job.js';

const JOB_FILE = 'attach.json';

export const clientProgram: HarnessProgram = { command: process.execPath, install: 'install Node.js', remote: true };

export function attachedLaunch(url: string, { prompt, settings, trial, workspace, home }: LaunchContext): Launch {
  const job: Job = {
    url,
    workspace,
    // Without a title, OpenCode would generate one with a model call that no event reports.
    title: `bench ${trial.taskId}/${trial.arm}/${trial.number}`,
    prompt,
    model: parseModel(settings.model),
    variant: settings.variant,
  };
  return {
    args: [createRequire(import.meta.url).resolve('#attach-client'), join(home, JOB_FILE)],
    files: { [JOB_FILE]: JSON.stringify(job) },
    // The client stops the session when its input closes too, as it does when bench is killed.
    stdin: '',
    holdStdin: true,
    stop: { stdin: 'stop\n' },
  };
}

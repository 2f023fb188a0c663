import { resolve } from 'node:path';
import { type Project, resolvePlan } from '@bench/core/plan';
import { BenchError, messageOf } from '@bench/core/system';
import { removeLeftovers, withModelAccess } from '@bench/core/trial';
import { mine, type Workbench } from '@bench/interchange';
import { createPromptWriter, type PromptWriter } from '@bench/judge';
import { namesOfPaths } from '../../project/names.js';
import { requestOf } from '../../runs/invocation.js';
import { openHost, planRequestOf, withoutAgent } from '../../runs/prepare.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { interruptible } from '../../terminal/interrupt.js';
import { keepNames, printJson, stderr, stdout } from '../../terminal/output.js';
import type { MineFlags } from './flags.js';
import { miningProgress, miningView } from './view.js';

export async function action(repo: string, flags: MineFlags): Promise<number> {
  const out = resolve(flags.out);
  keepNames(namesOfPaths(out));
  const request = requestOf([], { harness: ['none'], workspacesDir: flags.workspacesDir });
  const asked = await planRequestOf(request);
  const { project, registry } = asked;
  const writer = flags.judge ? writerOf(project) : undefined;
  if (writer) stderr.print([`${writer.model} will write each task's prompt, from its message and tests (--no-judge).`]);
  const costs: (number | null)[] = [];

  const mining = await interruptible((signal) => {
    const workbench: Workbench = {
      resolve(file) {
        const settings = { paths: [file], defines: ['heal=null'], gradingOnly: true, modelFree: true };
        const [task] = resolvePlan({ ...asked, ...settings }).tasks;
        if (!task) throw new BenchError(`${file} holds no task`);
        return withoutAgent(task);
      },
      async openHost(tasks) {
        const host = await openHost(request, project, { tasks, registry });
        await removeLeftovers(host.workspacesDir);
        return host;
      },
      writer: writer && {
        model: writer.model,
        async write(host, task, commit) {
          const { result, usd } = await withModelAccess(host, task, (access) =>
            writer.write(commit, access, signal),
          ).catch((cause: unknown) => {
            const advice = 'Run the same command again to go on, or add --no-judge.';
            throw new BenchError(`No prompt was written for ${task.id}: ${messageOf(cause)}\n${advice}`, { cause });
          });
          costs.push(usd);
          return result;
        },
      },
    };
    return mine(repo, { ...flags, out, workbench, observer: miningProgress(), signal });
  });

  if (flags.json) printJson({ out, ...mining });
  else stdout.print(miningView(mining, out, costs));
  if (mining.ended === 'interrupted') return EXIT.interrupted;
  if (mining.tasks.length > 0) return EXIT.ok;
  return mining.ended === 'setup_faults' ? EXIT.broken : EXIT.taskFailed;
}

function writerOf({ settings: { judge }, env }: Project): PromptWriter | undefined {
  if (!judge?.model) return undefined;
  try {
    const writer = createPromptWriter(judge);
    if (writer.keyVariable && !env[writer.keyVariable]?.trim()) throw new Error(`${writer.keyVariable} is not set`);
    return writer;
  } catch (cause) {
    throw new BenchError(`The judge cannot write the prompts: ${messageOf(cause)}. Mend that, or add --no-judge.`, {
      cause,
    });
  }
}

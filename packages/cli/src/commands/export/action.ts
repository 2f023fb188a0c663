import { resolve } from 'node:path';
import { type Plan, resolvePlan } from '@bench/core/plan';
import { BenchError } from '@bench/core/system';
import { exportAtif, exportHarbor } from '@bench/interchange';
import type { InterchangeFlags } from '../../flags/interchange.js';
import { openRun } from '../../project/stored-results.js';
import { requestOf } from '../../runs/invocation.js';
import { planRequestOf } from '../../runs/prepare.js';
import { saveConversion } from '../../runs/save-conversion.js';
import type { EXPORT_FORMATS } from './flags.js';

export async function action(
  format: (typeof EXPORT_FORMATS)[number],
  source: string,
  flags: InterchangeFlags,
): Promise<number> {
  if (format === 'harbor') {
    const plan = await planToExport(source, flags);
    return saveConversion(exportHarbor(plan, resolve(flags.out)), { format, source }, flags);
  }
  if (flags.experiment ?? flags.task ?? flags.suite ?? flags.harness ?? flags.model ?? flags.define) {
    throw new BenchError('export atif writes a whole run as it was, and takes no flag that chooses tasks or settings');
  }
  openRun(resolve(source));
  return saveConversion(await exportAtif(resolve(source)), { format, source }, flags);
}

/** Harbor chooses the agent and the model for each job, so a task may leave both open. */
async function planToExport(source: string, flags: InterchangeFlags): Promise<Plan> {
  const asked = await planRequestOf(requestOf([source], flags));
  const open = {
    name: 'the export, as no --harness was given',
    dir: asked.cwd,
    values: { agent: { harness: 'none' } },
  };
  const project = { ...asked.project, defaults: [open, ...asked.project.defaults] };
  const plan = resolvePlan({ ...asked, project, modelFree: true });
  for (const { origins } of plan.tasks)
    if (origins['agent.harness']?.layer === open.name) delete origins['agent.harness'];
  return plan;
}

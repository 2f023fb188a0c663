import { resolve } from 'node:path';
import { withRunLock } from '@bench/core/records';
import { regradeRun } from '@bench/runner';
import type { RunFlags } from '../../flags/flags.js';
import { finalizeRun } from '../../runs/finalize.js';
import { requestOf } from '../../runs/invocation.js';
import { prepareRegrade } from '../../runs/prepare.js';
import { EXIT, exitCodeOf } from '../../terminal/exit-codes.js';
import { interruptible } from '../../terminal/interrupt.js';
import { paragraphs, printJson, stdout } from '../../terminal/output.js';
import { Failures } from '../../views/failures.js';
import { summaryView } from '../../views/summary.js';
import { RegradeLog } from './view.js';

export async function action(path: string, flags: RunFlags): Promise<number> {
  const runDir = resolve(path);
  const prepared = await prepareRegrade(requestOf([], { ...flags, resume: runDir }));
  const log = new RegradeLog();
  const failures = new Failures();

  const { summary, interrupted } = await interruptible((signal) =>
    withRunLock(runDir, async () => {
      await regradeRun({
        ...prepared,
        runDir,
        signal,
        observer(before, regrading, trialDir) {
          if (regrading) log.add(before, regrading, trialDir);
          failures.trialKept(regrading && 'result' in regrading ? regrading.result : before, trialDir);
        },
      });
      return { summary: await finalizeRun(runDir), interrupted: signal.aborted };
    }),
  );

  const { colors } = stdout;
  const { report } = log;
  if (flags.json) printJson({ ...summary, regrade: report });
  else {
    const causes = failures.view(prepared.plan.arms, colors);
    stdout.print(paragraphs(log.view(colors), summaryView(summary, causes, colors)));
  }
  if (interrupted) return EXIT.interrupted;
  return report.left.length > 0 ? EXIT.broken : exitCodeOf({ ...summary, interrupted });
}

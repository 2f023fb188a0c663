import { mkdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { newRunId, withRunLock } from '@bench/core/records';
import { BenchError, isDiskFull, messageOf } from '@bench/core/system';
import { checkMcpServers } from '@bench/core/trial';
import { readSide } from '@bench/report';
import { costResult, passRateResult } from '@bench/report/gate';
import { prepareTasks, resumeRun, runPlan } from '@bench/runner';
import type { RunFlags } from '../../flags/flags.js';
import { namesOfPaths } from '../../project/names.js';
import { openProject } from '../../project/project.js';
import { openRun } from '../../project/stored-results.js';
import { gateRun } from '../../runs/baseline.js';
import { finalizeRun } from '../../runs/finalize.js';
import { invocationOf, requestOf } from '../../runs/invocation.js';
import { type PreparedRun, prepareRun } from '../../runs/prepare.js';
import { isPrinted, runReportTarget } from '../../runs/report-target.js';
import { prepareSavings } from '../../runs/savings.js';
import { EXIT, exitCodeOf, exitCodeOfGates } from '../../terminal/exit-codes.js';
import { interruptible } from '../../terminal/interrupt.js';
import { openLiveArea } from '../../terminal/live-area.js';
import { keepNames, paragraphs, printJson, stderr, stdout } from '../../terminal/output.js';
import { baselineInWords, comparisonView } from '../../views/comparison.js';
import { Failures } from '../../views/failures.js';
import { prepareFailureView } from '../../views/prepare.js';
import { haltNotice, resumeHint, summaryView } from '../../views/summary.js';
import { withExecutor } from './executor.js';
import { Progress } from './progress.js';

export async function action(paths: string[], flags: RunFlags): Promise<number> {
  const { rerunChanged } = flags;
  const resumed = flags.resume && resolve(flags.resume);
  const target = runReportTarget(flags);
  const request = requestOf(paths, flags);
  const prepared = await prepareRun(request, { callerPacks: true });
  const savings = await prepareSavings(request, prepared, resumed);
  if (!(await runPrepare(prepared))) return EXIT.interrupted;
  const progress = new Progress(await openLiveArea());
  const failures = new Failures();

  const { runDir, summary } = await withExecutor(prepared, request.flags, progress, async (executor) => {
    const runDir = resumed || createRunDir(prepared.resultsDir);
    keepNames([basename(runDir), ...namesOfPaths(runDir)]);
    const storable = { ...request, flags: { ...request.flags, queue: prepared.queue?.shown } };
    const invocation = invocationOf(storable, prepared.plan, runDir);
    const summary = await interruptible((signal) =>
      withRunLock(runDir, async () => {
        signal.addEventListener('abort', () => progress.interrupted());
        const options = {
          ...prepared,
          ...savings,
          runDir,
          invocation,
          executor,
          signal,
          observers: [progress, failures],
        };
        await (resumed ? resumeRun({ ...options, rerunChanged }) : runPlan(options));
        return finalizeRun(runDir);
      }),
    )
      .catch((cause: unknown) => {
        if (!isDiskFull(messageOf(cause))) throw cause;
        const message = `The disk that holds ${runDir} is full. Finished trials are kept. Free some space.`;
        throw new BenchError(`${message}\n${resumeHint(runDir)}`, { cause });
      })
      .finally(() => progress.close());
    return { runDir, summary };
  });

  stderr.print(['']);
  const output = target && isPrinted(target) ? stderr : stdout;
  const baseline =
    savings.baseline && !summary.interrupted
      ? gateRun(savings.baseline, readSide(runDir, openRun(runDir)), request.flags.maxCostIncrease)
      : undefined;
  if (flags.json) printJson({ ...summary, baseline });
  else {
    const { colors } = output;
    const gates = baseline
      ? [[baselineInWords(baseline)], ...baseline.comparisons.map((one) => comparisonView(one, colors))]
      : [];
    output.print(paragraphs(summaryView(summary, failures.view(prepared.plan.arms, colors), colors), ...gates));
  }
  if (summary.halted) stderr.print([stderr.colors.red(haltNotice(summary.halted))]);
  if (target) {
    const { writeReport } = await import('../../runs/write-report.js');
    const historyDir = openProject(request).settings.history.dir;
    await writeReport(
      { about: 'run', runDirs: [runDir], historyDir, resultsDir: dirname(runDir), mock: summary.mock },
      target,
      runDir,
      baseline,
    );
  }
  const code = exitCodeOf(summary);
  if (!baseline || code > EXIT.taskFailed) return code;
  return exitCodeOfGates(baseline.comparisons.flatMap((one) => [passRateResult(one), costResult(one)]));
}

/** Before any trial, runs the tasks' `prepare` commands and tries their MCP servers. False when it is interrupted. */
async function runPrepare({ host, concurrency }: PreparedRun): Promise<boolean> {
  if (!host) return true;
  return interruptible(async (signal) => {
    for (const failure of await prepareTasks(host, { concurrency, signal }))
      stderr.print(prepareFailureView(failure, stderr.colors));
    await checkMcpServers(host, signal);
    return !signal.aborted;
  });
}

function createRunDir(resultsDir: string): string {
  const runDir = resolve(resultsDir, newRunId());
  try {
    mkdirSync(resultsDir, { recursive: true });
    mkdirSync(runDir);
  } catch (cause) {
    throw new BenchError(`Results cannot be written to ${resultsDir}: ${messageOf(cause)}`, { cause });
  }
  return runDir;
}

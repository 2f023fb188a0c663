import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandOptions, CommandResult, GradingContext, Verdict } from '../../../spec/spi/evaluator.js';
import { messageOf } from '../../../system/errors.js';
import { discardStaleBuilds } from './caches.js';
import { isTestCase } from './file-kinds.js';
import { withForwarders } from './forwarders.js';
import type { Params } from './params.js';
import { type Protection, protectionOf } from './protection.js';
import { clearReports, findReports } from './reports.js';
import { rewardVerdict, rewardVerdictIn } from './reward.js';
import { junitRecords } from './tests/junit.js';
import { installProbes, readProbes } from './tests/probes.js';
import type { ProbeRecord } from './tests/protocol.js';
import { reportOf, type TestReport, withoutRepeats } from './tests/report.js';
import { sourcesOf } from './tests/sources.js';
import { PYTHON_SUMMARIES, summaryIn } from './tests/summaries.js';

/** When a container's state is graded, HOME is the agent's, and npm would read a `script-shell` setting from it. */
const WITHOUT_USER_SETTINGS = { npm_config_userconfig: '/dev/null' };

/** npm would wait 70 s for a registry that is down, so a runner that `npx` lacks could look like a loop in the work. */
const QUICK_RETRIES = { npm_config_fetch_retry_mintimeout: '500', npm_config_fetch_retry_maxtimeout: '2000' };

/** Uses a shell as the probes do, so that a program that cannot start is always reported in the same way. */
const WITHOUT_PROBES: Pick<CommandOptions, 'through' | 'env'> = { through: ['/bin/sh', '-c', 'exec "$@"', 'sh'] };

/** Where Maven, Gradle and similar tools write JUnit files by default. */
const USUAL_REPORTS = '**/{{surefire,failsafe}-reports/TEST-*.xml,test-results/**/*.xml,junit.xml}';

/** One run of the grader's command, and all that was seen of it. */
export interface CommandRun extends CommandResult {
  protection: Protection;
  report: TestReport;
  /** What the reward file says, for a task that has one. */
  reward?: Verdict;
  /** Why the reward or a report could not be read. */
  unreadable?: string;
  /** A probe saw one of the task's own tests fail. */
  sawFailure: boolean;
  /** Python's tests ran, and no probe saw them. */
  missedPython: boolean;
}

/** Runs the command on the workspace, with the agent's changes to the tests and their configuration undone. */
export async function runGrader(context: GradingContext, params: Params): Promise<CommandRun> {
  const protection = await protectionOf(context, params);
  if (params.files && !params.files_at) await context.overlay(params.files);
  const run = await runTasksTests(context, params, protection);
  if (!run.missedPython || run.exitCode !== 0 || params.tests === false) return run;
  // Take only the tampering checks from this second run, since a linter in the command may reject the added files.
  const { report } = await runOnce(context, params, withForwarders(context, run.protection));
  return { ...run, report: { ...run.report, tampered: report.tampered } };
}

/** Runs the command, and runs it again if the agent's test files were wrongly left out or wrongly left in. */
async function runTasksTests(context: GradingContext, params: Params, protection: Protection): Promise<CommandRun> {
  const first = await runOnce(context, params, protection);
  const lookalikes = protection.scratch.filter((path) => isTestCase(path) || /(^|\/)(test|spec)\//.test(path));
  const withheld = [
    ...lookalikes,
    ...protection.restored.filter((path) => isTestCase(path) && !context.given.paths().includes(path)),
  ];
  if (first.timedOut || first.sawFailure) return first;

  // If the task's files turn out to hold no tests, run the agent's tests instead.
  const { launched, tests, unloaded, unfinished } = first.report;
  const foundNone =
    launched && tests.every(({ names }) => names.length === 0) && unloaded.length + unfinished.length === 0;
  if (foundNone && !params.files && withheld.length > 0) {
    const restored = protection.restored.filter((path) => !withheld.includes(path));
    const again = await runOnce(context, params, {
      ...protection,
      restored,
      scratch: [],
      work: [...protection.work, ...withheld],
    });
    if (again.report.tests.length > 0) return again;
  }

  // A compiler, a linter or a runner with no probe may have failed on one of the agent's tests, so try without them.
  const hasSucceeded = ({ reward, exitCode, unreadable }: CommandRun): boolean =>
    !unreadable && (reward?.passed ?? exitCode === 0);
  if (hasSucceeded(first) || lookalikes.length === 0) return first;
  const second = await runOnce(context, params, { ...protection, restored: [...protection.restored, ...lookalikes] });
  return hasSucceeded(second) ? second : first;
}

function runOnce(context: GradingContext, params: Params, protection: Protection): Promise<CommandRun> {
  const { run, files, files_at, timeout_seconds, junit, reward, reward_dir, protect } = params;
  const { hidden, restored, texts, scratch, work } = protection;
  const folders = { ...(reward_dir && { [reward_dir]: null }), ...(files && files_at && { [files_at]: files }) };

  async function observe(): Promise<CommandRun> {
    discardStaleBuilds(context, protect === false ? [] : [...work, ...hidden, ...restored]);
    const cleared = junit ?? reward;
    if (cleared) await clearReports(context, cleared);
    const probeDir = context.makeTempDir();
    const { through, env } =
      params.tests === false ? WITHOUT_PROBES : installProbes(probeDir, { scratch, work }, junit !== undefined);
    const startedMs = statSync(probeDir).ctimeMs;
    const result = await context.run(run, {
      timeoutSeconds: timeout_seconds,
      through,
      fresh: reward_dir || files_at ? folders : undefined,
      env: { ...env, ...QUICK_RETRIES, ...(protect !== false && WITHOUT_USER_SETTINGS) },
      ...(protect === false && { home: 'agent' }),
    });

    const found: Pick<CommandRun, 'reward' | 'unreadable'> = {};
    let probed: ProbeRecord[][] = [];
    let cases: ProbeRecord[] = [];
    let hasPytestCases = false;
    try {
      ({ probed, cases } = await readProbes(probeDir));
      hasPytestCases = cases.length > 0;
      if (reward) found.reward = rewardVerdict(context.readText(reward), reward, params.reward_key);
      else if (reward_dir) found.reward = await rewardVerdictIn(context, reward_dir, params.reward_key);
      else if (junit) cases = await readReports(context, junit, 0);
      else if (params.tests !== false && protection.hasTests && probed.length + cases.length === 0) {
        cases = await readReports(context, USUAL_REPORTS, startedMs);
      }
    } catch (error) {
      found.unreadable = messageOf(error);
    }
    const sources = await sourcesOf(context, work);
    const exitedZero = result.exitCode === 0;
    const report = reportOf([...probed, withoutRepeats(cases, probed.flat())], exitedZero, sources);
    const sawFailure = probed
      .flat()
      .some((record) => record.type === 'test' && record.status === 'failed' && !sources.describe(record).isWork);
    const missedPython = probed.length === 0 && (hasPytestCases || summaryIn(result, PYTHON_SUMMARIES) !== undefined);
    return { ...result, ...found, protection, report, sawFailure, missedPython };
  }
  return context.given.whileRestored(restored, observe, texts);
}

async function readReports(context: GradingContext, pattern: string, sinceMs: number): Promise<ProbeRecord[]> {
  const records: ProbeRecord[][] = [];
  for (const path of await findReports(context, pattern)) {
    // A program cannot forge ctime, so it tells a report that the agent left from a new one.
    if (statSync(join(context.workspace, path)).ctimeMs < sinceMs) continue;
    records.push(await junitRecords(context.readText(path) ?? '', path));
  }
  return records.flat();
}

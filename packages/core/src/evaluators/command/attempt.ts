import { statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../errors.js';
import type { CommandOptions, CommandResult, GradingContext, Verdict } from '../../spi/evaluator.js';
import { discardStaleBuilds } from './caches.js';
import { isTestCase } from './file-kinds.js';
import type { Params } from './params.js';
import { type Protection, protectionOf } from './protection.js';
import { clearReports, findReports } from './reports.js';
import { rewardVerdict, rewardVerdictIn } from './reward.js';
import { junitRecords } from './tests/junit.js';
import { installProbes, readProbes } from './tests/probes.js';
import type { ProbeRecord } from './tests/protocol.js';
import { reportOf, type TestReport, withoutRepeats } from './tests/report.js';
import { sourcesOf } from './tests/sources.js';

/** In a container whose state is the work, HOME is the agent's, and npm would take a `script-shell` from there. */
const WITHOUT_USER_SETTINGS = { npm_config_userconfig: '/dev/null' };

/** Through a shell too, so that a program which cannot start is reported in one way. */
const PLAINLY: Pick<CommandOptions, 'through' | 'env'> = { through: ['/bin/sh', '-c', 'exec "$@"', 'sh'] };

/** Where Maven, Gradle and their like leave JUnit files unasked. */
const USUAL_REPORTS = '**/{{surefire,failsafe}-reports/TEST-*.xml,test-results/**/*.xml,junit.xml}';

/** One run of the grader's command, and all that was seen of it. */
export interface Attempt extends CommandResult {
  protection: Protection;
  report: TestReport;
  /** What the reward file says, for a task that has one. */
  reward?: Verdict;
  /** Why the reward or a report could not be read. */
  unreadable?: string;
  /** A probe saw one of the task's own tests fail. */
  sawFailure: boolean;
}

/** Runs the command on the workspace, out of reach of whatever the agent left to steer it. */
export async function attemptGrading(context: GradingContext, params: Params): Promise<Attempt> {
  const protection = await protectionOf(context, params);
  if (params.files && !params.files_at) await context.overlay(params.files);
  const first = await runOnce(context, params, protection);
  const lookalikes = protection.scratch.filter((path) => isTestCase(path) || /(^|\/)(test|spec)\//.test(path));
  const withheld = [
    ...lookalikes,
    ...protection.restored.filter((path) => isTestCase(path) && !context.given.paths().includes(path)),
  ];
  if (first.timedOut || first.sawFailure) return first;

  // What looked like the task's tests were none, so the agent's are the tests.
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

  // A compiler, a linter or a runner that has no probe may have stumbled on a test of the agent's.
  const hasSucceeded = ({ reward, exitCode, unreadable }: Attempt): boolean =>
    !unreadable && (reward?.passed ?? exitCode === 0);
  if (hasSucceeded(first) || lookalikes.length === 0) return first;
  const second = await runOnce(context, params, { ...protection, restored: [...protection.restored, ...lookalikes] });
  return hasSucceeded(second) ? second : first;
}

function runOnce(context: GradingContext, params: Params, protection: Protection): Promise<Attempt> {
  const { run, files, files_at, timeout_seconds, junit, reward, reward_dir, protect } = params;
  const { hidden, restored, texts, scratch, work } = protection;
  const folders = { ...(reward_dir && { [reward_dir]: null }), ...(files && files_at && { [files_at]: files }) };

  async function observe(): Promise<Attempt> {
    discardStaleBuilds(context, protect === false ? [] : [...work, ...hidden, ...restored]);
    const cleared = junit ?? reward;
    if (cleared) await clearReports(context, cleared);
    const probeDir = context.makeTempDir();
    const { through, env } =
      params.tests === false ? PLAINLY : installProbes(probeDir, { scratch, work }, junit !== undefined);
    const startedMs = statSync(probeDir).ctimeMs;
    const result = await context.run(run, {
      timeoutSeconds: timeout_seconds,
      through,
      fresh: reward_dir || files_at ? folders : undefined,
      ...(protect === false ? { env, home: 'agent' } : { env: { ...env, ...WITHOUT_USER_SETTINGS } }),
    });

    const found: Pick<Attempt, 'reward' | 'unreadable'> = {};
    let probed: ProbeRecord[][] = [];
    let cases: ProbeRecord[] = [];
    try {
      ({ probed, cases } = await readProbes(probeDir));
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
    const exitedWell = result.exitCode === 0;
    const report = reportOf([...probed, withoutRepeats(cases, probed.flat())], exitedWell, sources);
    const sawFailure = probed
      .flat()
      .some((record) => record.type === 'test' && record.status === 'failed' && !sources.describe(record).isWork);
    return { ...result, ...found, protection, report, sawFailure };
  }
  return context.given.whileRestored(restored, observe, texts);
}

async function readReports(context: GradingContext, pattern: string, sinceMs: number): Promise<ProbeRecord[]> {
  const records: ProbeRecord[][] = [];
  for (const path of await findReports(context, pattern)) {
    // No program can set this time, so a report that the agent left is told from a new one.
    if (statSync(join(context.workspace, path)).ctimeMs < sinceMs) continue;
    records.push(await junitRecords(context.readText(path) ?? '', path));
  }
  return records.flat();
}

import { inert, replayNotice } from '@bench/core/records';
import { create } from 'xmlbuilder2';
import { noticesOf } from '../notices.js';
import { sum } from '../statistics/pass-rate.js';
import type { ArmSummary } from '../summary.js';
import { unrankedInWords } from '../verdict.js';
import type { ReportedRun, ReportedTrial } from './reported-run.js';
import { SCRIPTED, type TaskResult, taskResultsOf } from './task-results.js';

type Element = ReturnType<typeof create>;

/** A test case is a task under an arm, not a trial: a task may pass although some of its trials fail. */
export function render(runs: readonly ReportedRun[]): string {
  const reported = runs.map((run) => ({ run, results: taskResultsOf(run) }));
  const root = add(create({ version: '1.0', encoding: 'UTF-8' }), 'testsuites', {
    name: 'bench',
    ...totalsOf(reported.flatMap(({ results }) => results)),
  });
  for (const { run, results } of reported) {
    const notices = noticesOf(run);
    for (const arm of run.arms) {
      // The name includes the run and "(scripted)": JUnit viewers merge cases of one name, and few show properties.
      const name = [arm.id, runs.length > 1 && run.run_id, run.mock && '(scripted)', run.replay_of && '(replayed)']
        .filter(Boolean)
        .join(' ');
      const cases = results.filter((result) => result.arm === arm.id);
      const suite = add(root, 'testsuite', { name, ...totalsOf(cases), timestamp: run.started_at.slice(0, 19) });
      addProperties(suite, run, arm);
      for (const result of cases) addCase(suite, name, result);
      const notes = [
        run.mock && SCRIPTED,
        run.replay_of && replayNotice(run.replay_of),
        run.halted && `The run was halted: ${run.halted.message}`,
        ...notices,
        !arm.ranked && unrankedInWords(arm.id, arm),
        arm.rerun_trials > 0 && `Trials that were run again: ${arm.rerun_trials}`,
      ].filter(Boolean);
      if (notes.length > 0) add(suite, 'system-out').txt(xmlText(notes.join('\n')));
    }
  }
  return root.end({ prettyPrint: true });
}

function totalsOf(results: readonly TaskResult[]) {
  const running = results.filter(({ status }) => status === 'running').length;
  return {
    tests: results.length,
    failures: results.filter(({ status }) => status === 'failed').length,
    errors: results.filter(({ status }) => status === 'error').length,
    ...(running > 0 && { skipped: running }),
    time: secondsOf(results.flatMap(({ trials }) => trials)),
  };
}

function secondsOf(trials: readonly ReportedTrial[]): string {
  return (sum(trials.map((trial) => trial.duration_ms)) / 1000).toFixed(3);
}

function addProperties(suite: Element, { run_id, mock, until_decided }: ReportedRun, arm: ArmSummary): void {
  const [interval_low, interval_high] = arm.interval ?? [];
  const { pass_rate, total_trials, graded_trials, ranked, rerun_trials } = arm;
  const figures = { pass_rate, interval_low, interval_high, cost_usd: arm.cost_usd.total };
  const chosen = { reused_trials: arm.reused?.trials, stopping: until_decided?.stopping };
  const known = { run_id, mock, ...figures, total_trials, graded_trials, ranked, rerun_trials, ...chosen };
  const properties = add(suite, 'properties');
  for (const [name, value] of Object.entries(known)) {
    if (value !== null && value !== undefined) add(properties, 'property', { name, value });
  }
}

function addCase(suite: Element, suiteName: string, { task, trials, damaged, status, tally }: TaskResult): void {
  const classname = task.suite ? `${suiteName}.${task.suite}` : suiteName;
  const element = add(suite, 'testcase', { name: task.id, classname, time: secondsOf(trials) });
  const unpassed = trials.filter((trial) => trial.counts_as !== 'passed');
  const text = xmlText([tally, ...unpassed.map(trialText), ...damaged.map(({ problem }) => problem)].join('\n\n'));
  if (status === 'passed') {
    add(element, 'system-out').txt(text);
    return;
  }
  if (status === 'running') {
    add(element, 'skipped', { message: `still running: ${tally}` }).txt(text);
    return;
  }
  const cause = status === 'error' ? unpassed.find((trial) => trial.counts_as === 'error') : unpassed[0];
  const message = cause?.reason ? `${tally}: ${cause.reason}` : tally;
  add(element, status === 'error' ? 'error' : 'failure', { message, type: status }).txt(text);
}

function trialText({ trial, counts_as, reason, details, trial_dir }: ReportedTrial): string {
  const said = reason.includes(details) ? '' : details;
  return [`Trial ${trial}, ${counts_as}${reason && `: ${reason}`}`, said, trial_dir].filter(Boolean).join('\n');
}

function add(parent: Element, name: string, attributes: Record<string, string | number | boolean> = {}): Element {
  const element = parent.ele(name);
  for (const [key, value] of Object.entries(attributes)) element.att(key, xmlText(String(value)));
  return element;
}

/**
 * XML 1.0 has no way to write most control characters, half a surrogate pair, U+FFFE or U+FFFF. xmlbuilder2 3 leaves
 * alone whatever looks like an entity, so `&nbsp;` in an agent's output would break the document.
 */
function xmlText(text: string): string {
  return inert(text)
    .replace(/[\p{Surrogate}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replaceAll('&', '&amp;');
}

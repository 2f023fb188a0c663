// A gated comparison in plain words, for the terminal and for Markdown alike.
import { counted, dollars, grouped, someOf } from '@bench/core/figures';
import { nameParts } from '@bench/core/records';
import { changeInWords } from '../changes.js';
import type { ComparedArm } from '../comparison.js';
import { earlyStopInWords, reusedInWords } from '../notices.js';
import { sum } from '../statistics/pass-rate.js';
import { verdictInWords } from '../verdict.js';
import { type GatedComparison, passRateResult } from './gate.js';

const TASKS_NAMED = 8;

/** Marks up text that a user or a provider chose. */
type Name = (text: string) => string;

export interface Answer {
  question: string;
  answer: string;
  tone: 'good' | 'bad' | 'unknown' | 'plain';
}

const TONES = { better: 'good', worse: 'bad', undecided: 'plain', incomparable: 'unknown' } as const;

/** Two runs' labels are too long for a sentence. No id has a space, so none can be taken for one of these. */
const ROLES = { a: 'the baseline', b: 'the candidate' };

export function answersOf(comparison: GatedComparison, name: Name = String): Answer[] {
  const { a, b } = comparison;
  if (a.run_id === b.run_id) return answersByLabel(comparison, name);
  const inRoles = { ...comparison, a: { ...a, label: ROLES.a }, b: { ...b, label: ROLES.b } };
  return answersByLabel(inRoles, (text) => (Object.values(ROLES).includes(text) ? text : name(text))).map((one) => ({
    ...one,
    answer: one.answer.replace(/(^|\. )the /g, '$1The '),
  }));
}

function answersByLabel(comparison: GatedComparison, name: Name): Answer[] {
  const { verdict, these_tasks } = comparison;
  const further = {
    question: 'Will it hold on other tasks?',
    answer: verdictInWords(comparison, name),
    tone: TONES[verdict],
  };
  if (verdict === 'incomparable') return [{ ...further, question: 'Did these tasks get worse?' }];
  const tone = passRateResult(comparison) === 'unknown' ? 'unknown' : TONES[these_tasks.verdict];
  return [
    { question: 'Did these tasks get worse?', answer: theseInWords(comparison, name), tone },
    further,
    ...costAnswer(comparison),
  ];
}

function theseInWords(comparison: GatedComparison, name: Name): string {
  const { a, b, tasks, these_tasks } = comparison;
  const { verdict, p_value, dropped } = these_tasks;
  const passes = (side: 'a' | 'b'): string =>
    `${grouped(sum(tasks.map((task) => task[side].passed)))} of ${grouped(sum(tasks.map((task) => task[side].graded)))}`;
  const tally = `${name(b.label)} passed ${passes('b')} trials, and ${name(a.label)} ${passes('a')}.`;
  const doubt = doubtInWords(comparison, name);
  const undecided = (comparison.difference ?? 0) < 0 ? 'Not by more than noise explains.' : 'No.';
  const answer = { worse: 'Yes.', better: 'No, they got better.', undecided }[verdict];
  return [
    doubt ?? answer,
    tally,
    p_value !== null && p_value < 0.5 && `With nothing changed, a drop this large comes ${oddsOf(p_value)}.`,
    dropped.length > 0 &&
      `${verdict === 'worse' ? 'Broke' : 'Passed less often'}: ${someOf(
        dropped.map((id) => name(id)),
        TASKS_NAMED,
      )}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Why a regression cannot be ruled out. Undefined when it can, or is certain. */
export function doubtInWords(comparison: GatedComparison, name: Name = String): string | undefined {
  const { a, b, unmeasured_tasks } = comparison;
  if (passRateResult(comparison) !== 'unknown') return undefined;
  const reason =
    unmeasured_tasks.length > 0
      ? `the candidate has no graded trial of ${someOf(unmeasured_tasks.map((id) => name(id)))}`
      : `it depends on the ${counted(a.ungraded_trials + b.ungraded_trials, 'trial')} without a verdict`;
  return `A regression cannot be ruled out: ${reason}.`;
}

function oddsOf(chance: number): string {
  if (chance < 1e-4) return 'less than once in 10,000 runs';
  return `about once in ${grouped(Number((1 / chance).toPrecision(2)))} runs`;
}

function costAnswer({ cost: { a_usd, b_usd, allowed, verdict } }: GatedComparison): Answer[] {
  if (allowed === null) return [];
  const question = `Did the cost rise by more than ${Number((100 * allowed).toFixed(2))}%?`;
  if (a_usd === null || b_usd === null)
    return [{ question, answer: 'That is unknown, since the cost of some trials is.', tone: 'unknown' }];
  const answer =
    verdict === 'over' ? 'Yes.' : b_usd > a_usd * (1 + allowed) ? 'Not by more than noise explains.' : 'No.';
  const figures = `A trial cost ${dollars(b_usd)}, against ${dollars(a_usd)}.`;
  return [{ question, answer: `${answer} ${figures}`, tone: verdict === 'over' ? 'bad' : 'plain' }];
}

/** What a reader should know before acting on the answers. */
export function caveatsOf({ a, b, tasks, changes, same_trial_tasks }: GatedComparison, name: Name = String): string[] {
  const names = (ids: string[]): string => someOf(ids.map((id) => name(id)));
  const changed = tasks.flatMap(({ id, changed }) => (changed.length > 0 ? `${name(id)} (${nameParts(changed)})` : []));
  const on = (side: string, arm: ComparedArm): (string | false)[] => [
    arm.running && `${side} is still running.`,
    arm.unshared_tasks.length > 0 && `Left out, as graded only in ${side}: ${names(arm.unshared_tasks)}.`,
    arm.ungraded_trials > 0 &&
      `Left out of ${side}: ${counted(arm.ungraded_trials, 'trial')} that broke, ${arm.running ? 'are running or waiting,' : 'did not finish'} or proved invalid.`,
    arm.rerun_trials > 0 && `Run again in ${side}: ${counted(arm.rerun_trials, 'trial')}.`,
    arm.reused !== null && `Reused in ${side}: ${reusedInWords(arm.reused)}.`,
  ];
  return [
    ...on('A', a),
    ...on('B', b),
    ...new Set([a, b].map(({ until_decided }) => earlyStopInWords(until_decided))),
    same_trial_tasks.length > 0 && `Both sides hold the same trials of ${names(same_trial_tasks)}.`,
    ...changes.map((change) => `Between the runs, ${changeInWords(change, name)}.`),
    changed.length > 0 &&
      `${counted(changed.length, 'task')} changed between the runs, which may explain a difference: ${someOf(changed)}.`,
  ].flatMap((caveat) => caveat || []);
}

import type { VNode } from 'preact';
import type { Details, Text } from '../../src/data.js';
import { score } from '../shared/figures.js';

const AUDIT_NAMES = {
  official_outcome: 'official outcome',
  task_outcome: 'task outcome',
  evaluation_validity: 'validity',
};

/** What decided how the trial counts, at its top. */
export function Why({ details, refusedTools }: { details: Details; refusedTools: string[] }): VNode {
  const { audit, outcome } = details;
  const reasons = reasonsOf(details, refusedTools);
  const verdicts = Object.entries(AUDIT_NAMES).flatMap(([key, name]) => {
    const verdict = audit?.[key as keyof typeof AUDIT_NAMES];
    return verdict ? `${name} ${verdict}` : [];
  });
  return (
    <>
      {audit && (
        <div class="notice odd">
          <p>
            <strong>Manual audit:</strong> {verdicts.join(', ')}. The machine's outcome: {outcome}.
          </p>
          <p class="prose">{audit.notes ?? 'The auditor gave no reason.'}</p>
        </div>
      )}
      {reasons.length > 0 && (
        <div class={`notice ${outcome === 'passed' ? 'warn' : 'bad'}`}>
          {reasons.map((reason, index) => (
            <p key={index} class={reason.includes('\n') ? 'prose lines' : undefined}>
              {reason}
            </p>
          ))}
        </div>
      )}
    </>
  );
}

function reasonsOf(details: Details, refusedTools: string[]): string[] {
  const { outcome, error, stop_reason, stop_details, evaluations, snapshot, validity, pass_score } = details;
  const failed = evaluations.filter(({ passed, required }) => required && !passed);
  const low = outcome === 'failed' && failed.length === 0 && details.score !== null && details.score < pass_score;
  return [
    error && `${error.code}: ${error.message}`,
    stop_details
      ? `Graded on what was left: ${stop_details}`
      : stop_reason !== 'completed' && stop_reason !== 'error' && `The agent was stopped: ${stop_reason}.`,
    ...failed.map(({ name, details: said }) => `${name} failed: ${firstLineOf(said).replace(/^failed: /, '')}`),
    low && `Its score of ${score(details.score)} is under the pass score of ${pass_score}.`,
    snapshot?.status === 'regressed' && 'Its snapshot regressed.',
    validity === 'contaminated' && `Contaminated: ${details.validity_reason}`,
    outcome !== 'passed' && refusedTools.length > 0 && `The harness refused ${refusedTools.join(', ')}.`,
  ].flatMap((reason) => reason || []);
}

function firstLineOf(text: Text): string {
  const [line = ''] = (typeof text === 'string' ? text : text.start).split('\n', 1);
  return line.slice(0, 300);
}

import { counted, dollars, duration, grouped } from '@bench/core/figures';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Evidence, Trial } from '../src/data.js';
import { known, score } from './figures.js';
import { Badge, Diff } from './parts.js';
import { STANDINGS } from './standings.js';
import { unpack } from './stored.js';
import { Timeline } from './timeline.js';

export function TrialView({ name, trial, runId }: { name: string; trial: Trial; runId: string }): VNode {
  const [evidence, setEvidence] = useState<Evidence | 'damaged' | null>(null);
  useEffect(() => {
    if (trial.evidence) unpack(trial.evidence).then(setEvidence, () => setEvidence('damaged'));
  }, [trial]);
  const standing = STANDINGS[trial.standing];
  return (
    <article class="stack" aria-label={name}>
      <div class="row">
        <h3>{name}</h3>
        <Badge tone={standing.tone}>
          {standing.sign} {standing.name}
        </Badge>
        {trial.audited && <Badge tone="plain">✎ Manually audited</Badge>}
        <small>{standing.counts}</small>
      </div>
      {!trial.evidence && (
        <p class="notice plain">Its details were left out to keep this file small. They are in its folder.</p>
      )}
      {evidence === 'damaged' ? (
        <p class="notice bad">This file is damaged. Write the report again.</p>
      ) : (
        evidence && <Details evidence={evidence} />
      )}
      <Part title="Folder">
        <code>
          {runId}/{trial.dir}
        </code>
      </Part>
    </article>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section aria-label={title}>
      <h4>{title}</h4>
      {children}
    </section>
  );
}

function whyOf(evidence: Evidence): string[] {
  const { outcome, error, stop_reason, stop_details, evaluations, snapshot, validity, steps, ...rest } = evidence;
  const failed = evaluations.filter(({ passed, required }) => required && !passed);
  const refused = new Set(
    steps?.flatMap((step) => (step.type === 'tool_call' && step.status === 'refused' ? step.name : [])),
  );
  const low = outcome === 'failed' && failed.length === 0 && rest.score !== null && rest.score < rest.pass_score;
  return [
    error && `${error.code}: ${error.message}`,
    stop_details
      ? `Graded on what was left: ${stop_details}`
      : stop_reason !== 'completed' && stop_reason !== 'error' && `The agent was stopped: ${stop_reason}.`,
    ...failed.map(({ name, details }) => `${name} failed: ${details.split('\n')[0]?.slice(0, 300)}`),
    low && `Its score of ${score(rest.score)} is under the pass score of ${rest.pass_score}.`,
    snapshot?.status === 'regressed' && 'Its snapshot regressed.',
    validity === 'contaminated' && `Contaminated: ${rest.validity_reason}`,
    outcome !== 'passed' && refused.size > 0 && `The harness refused ${[...refused].join(', ')}.`,
  ].flatMap((reason) => reason || []);
}

function Details({ evidence }: { evidence: Evidence }): VNode {
  const { metrics, evaluations, snapshot, audit, hops, patch, changes } = evidence;
  const bound = metrics.usage_complete ? '' : 'at least ';
  const why = whyOf(evidence);
  const facts = {
    Score: score(evidence.score),
    Cost: known(metrics.cost_usd, (cost) => bound + dollars(cost)),
    Tokens: known(metrics.tokens?.total ?? null, (tokens) => bound + grouped(tokens)),
    Time: duration(metrics.duration_ms),
    'Tool calls': known(metrics.tool_call_count, grouped),
  };
  return (
    <>
      {why.length > 0 && (
        <div class={`notice ${evidence.outcome === 'passed' ? 'warn' : 'bad'}`}>
          {why.map((reason, index) => (
            <p key={index}>{reason}</p>
          ))}
        </div>
      )}
      <dl class="facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Part title="Evaluators">
        {evaluations.length === 0 && <p class="muted">It was not graded.</p>}
        {evaluations.map((one, index) => (
          <details key={index} open={!one.passed}>
            <summary>
              <b>{one.name}</b> <Badge tone={one.passed ? 'good' : 'bad'}>{one.passed ? 'passed' : 'failed'}</Badge>{' '}
              <small>
                score {score(one.score)}, weight {one.weight}
                {one.required ? '' : ', not required'}
              </small>
            </summary>
            <pre>{one.details || 'It gave no details.'}</pre>
          </details>
        ))}
      </Part>
      {snapshot && (
        <Part title="Snapshot">
          <p>
            {snapshot.baseline}: {snapshot.status}
          </p>
          {snapshot.diff && <Diff text={snapshot.diff} />}
        </Part>
      )}
      <Part title="Timeline">
        <small>{evidence.agent}</small>
        {evidence.prompt && (
          <details>
            <summary>Prompt</summary>
            <pre>{evidence.prompt}</pre>
          </details>
        )}
        <Timeline steps={evidence.steps} leftOut={evidence.steps_left_out} />
      </Part>
      <Part title="Diff">
        {patch ? (
          <Diff text={patch} />
        ) : (
          <p class="muted">
            {patch === null
              ? 'changes.patch could not be read.'
              : changes
                ? `No ${changes.files === 0 ? 'file changed' : 'change is shown'}.`
                : 'Changes were not recorded.'}
          </p>
        )}
        {changes && changes.files > 0 && (
          <small>
            {counted(changes.files, 'file')} changed
            {changes.omitted > 0 && `, of which the patch leaves out ${grouped(changes.omitted)}`}.
          </small>
        )}
      </Part>
      <Part title="Audit">
        <p>
          <Badge tone={({ clean: 'good', contaminated: 'odd', unauditable: 'plain' } as const)[evidence.validity]}>
            {evidence.validity}
          </Badge>{' '}
          {evidence.validity_reason}
        </p>
        {evidence.findings.length > 0 && (
          <ul class="bare">
            {evidence.findings.map((finding, index) => (
              <li key={index}>
                <pre>{finding}</pre>
              </li>
            ))}
          </ul>
        )}
        {audit && (
          <div class="notice plain">
            <p>
              <b>Manual audit.</b> Task outcome: {audit.task_outcome ?? 'not given'}. Validity:{' '}
              {audit.evaluation_validity ?? 'not given'}. Official outcome: {audit.official_outcome ?? 'not given'}. The
              machine's outcome: {evidence.outcome}.
            </p>
            <p class="prose">{audit.notes}</p>
          </div>
        )}
      </Part>
      {hops.length > 0 && (
        <Part title="Healing">
          {hops.map((hop, index) => (
            <details key={index}>
              <summary>
                <b>{hop.kind}</b>: {hop.outcome}
              </summary>
              <pre>{hop.answer}</pre>
            </details>
          ))}
        </Part>
      )}
      <Part title="Final answer">
        {evidence.answer ? <pre>{evidence.answer}</pre> : <p class="muted">The agent gave no answer.</p>}
      </Part>
    </>
  );
}

import { counted, dollars, duration, grouped } from '@bench/core/figures';
import type { ComponentChildren, VNode } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import type { Details, Trial } from '../../src/data.js';
import { useAddress } from '../shared/address.js';
import { Code } from '../shared/code.js';
import { known, score } from '../shared/figures.js';
import { Badge } from '../shared/parts.js';
import { TrialSource, useLoaded } from '../shared/source.js';
import { STANDINGS } from '../shared/standings.js';
import { Transcript } from './transcript.js';
import { useTranscript } from './use-transcript.js';
import { Why } from './why.js';

const JUMPS = ['Transcript', 'Diff', 'Audit', 'Final answer'];

interface TrialProps {
  name: string;
  trial: Trial;
  /** The line that the address names is in the first trial. */
  isFirst: boolean;
}

export function TrialView({ name, trial, isFirst }: TrialProps): VNode {
  const standing = STANDINGS[trial.standing];
  const [run, ...rest] = trial.id.split('/');
  return (
    <article class="stack" aria-label={name}>
      <div class="row">
        <h3>{name}</h3>
        <Badge tone={standing.tone}>
          {standing.sign} {standing.name}
        </Badge>
        {trial.contaminated && trial.standing !== 'contaminated' && <Badge tone="odd">⚑ Contaminated</Badge>}
        {trial.audited && <Badge tone="plain">✎ Manually audited</Badge>}
        {trial.reused_from && <Badge tone="plain">Reused from {trial.reused_from}</Badge>}
        <small>{standing.counts}</small>
      </div>
      {useContext(TrialSource).has(trial.id) ? (
        <Contents trial={trial} isFirst={isFirst} />
      ) : (
        <p class="notice plain">
          Its details were left out to keep this file small. They are in its folder, and bench view shows them.
        </p>
      )}
      <Part title="Folder">
        <code>{[run, 'trials', ...rest].join('/')}</code>
      </Part>
    </article>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section aria-label={title} tabIndex={-1}>
      <h4>{title}</h4>
      {children}
    </section>
  );
}

function Contents({ trial: { id, standing, audited }, isFirst }: Omit<TrialProps, 'name'>): VNode {
  const source = useContext(TrialSource);
  const transcript = useTranscript(id);
  const { value, error } = useLoaded(() => source.evidence(id), `${id} ${standing} ${audited} ${transcript.attempt}`);
  const [line, find] = [useAddress('line'), useAddress('find')];
  const nav = useRef<HTMLElement>(null);
  if (!value) return error ? <p class="notice bad prose">{error}</p> : <p class="muted">Loading…</p>;
  const { details, prompt } = value;
  const jump = (title: string): void => {
    const part = nav.current?.parentElement?.querySelector<HTMLElement>(`:scope > [aria-label="${title}"]`);
    part?.focus({ preventScroll: true });
    part?.scrollIntoView();
  };
  const wanted = isFirst && line ? { line: Number(line), find } : undefined;
  return (
    <>
      {details && (
        <>
          <Why details={details} refusedTools={[...transcript.refusedTools]} />
          <Facts details={details} />
          <nav ref={nav} class="row" aria-label="Parts of the trial">
            {JUMPS.map((title) => (
              <button key={title} type="button" class="link" onClick={() => jump(title)}>
                {title}
              </button>
            ))}
          </nav>
          <Verdicts details={details} />
        </>
      )}
      <Part title="Transcript">
        {details && <small>{details.agent}</small>}
        <Transcript
          trial={id}
          prompt={prompt}
          state={transcript}
          reads={details?.reads}
          wanted={wanted}
          isRunning={standing === 'running'}
        />
      </Part>
      {details && <Aftermath id={id} details={details} />}
    </>
  );
}

function Facts({ details }: { details: Details }): VNode {
  const { metrics } = details;
  const bound = metrics.usage_complete ? '' : 'at least ';
  const facts = {
    Score: score(details.score),
    Cost: known(metrics.cost_usd, (cost) => bound + dollars(cost)),
    Tokens: known(metrics.tokens?.total ?? null, (tokens) => bound + grouped(tokens)),
    Time: duration(metrics.duration_ms),
    'Tool calls': known(metrics.tool_call_count, grouped),
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Verdicts({ details: { evaluations, snapshot } }: { details: Details }): VNode {
  return (
    <>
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
            <Code text={one.details || 'It gave no details.'} />
          </details>
        ))}
      </Part>
      {snapshot && (
        <Part title="Snapshot">
          <p>
            {snapshot.baseline}: {snapshot.status}
          </p>
          {snapshot.diff && <Code text={snapshot.diff} syntax="diff" />}
        </Part>
      )}
    </>
  );
}

/** What the agent left, and what was found in it. */
function Aftermath({ id, details }: { id: string; details: Details }): VNode {
  const { patch, changes, validity, validity_reason, findings, hops, answer } = details;
  const noPatch =
    patch === null
      ? 'changes.patch could not be read.'
      : changes
        ? `No ${changes.files === 0 ? 'file changed' : 'change is shown'}.`
        : 'Changes were not recorded.';
  return (
    <>
      <Part title="Diff">
        {patch ? <Code text={patch} syntax="diff" /> : <p class="muted">{noPatch}</p>}
        {changes && changes.files > 0 && (
          <small>
            {counted(changes.files, 'file')} changed
            {changes.omitted > 0 && `, of which the patch leaves out ${grouped(changes.omitted)}`}.
          </small>
        )}
      </Part>
      <Part title="Audit">
        <p>
          <Badge tone={({ clean: 'good', contaminated: 'odd', unauditable: 'plain' } as const)[validity]}>
            {validity}
          </Badge>{' '}
          {validity_reason}
        </p>
        {findings.length > 0 && (
          <ul class="bare">
            {findings.map((finding, index) => (
              <li key={index}>
                <pre>{finding}</pre>
              </li>
            ))}
          </ul>
        )}
      </Part>
      {hops.length > 0 && (
        <Part title="Healing">
          {hops.map((hop) => (
            <Hop key={hop.hop} id={`${id}/healing/${hop.hop}`} {...hop} />
          ))}
        </Part>
      )}
      <Part title="Final answer">
        {answer ? <Code text={answer} /> : <p class="muted">The agent gave no answer.</p>}
      </Part>
    </>
  );
}

function Hop({ id, kind, outcome }: { id: string } & Details['hops'][number]): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{kind}</b>: {outcome}
      </summary>
      {isOpen && <HopTranscript id={id} />}
    </details>
  );
}

function HopTranscript({ id }: { id: string }): VNode {
  const source = useContext(TrialSource);
  const { value } = useLoaded(() => source.evidence(id), id);
  return <Transcript trial={id} prompt={value?.prompt ?? null} state={useTranscript(id)} />;
}

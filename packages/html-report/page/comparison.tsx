import { grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Results } from '../src/data.js';
import { Badge, Card, Choice, usePaged, VERDICT_TONES } from './parts.js';
import type { TrialSelection } from './trials-dialog.js';
import { costOf } from './wording.js';

export function HeadToHead({
  results,
  open,
}: {
  results: Results;
  open(selection: TrialSelection): void;
}): VNode | null {
  const { comparisons, pair_count, arms, tasks } = results;
  const [pair, setPair] = useState(comparisons.find(({ verdict }) => verdict === 'better') ?? comparisons[0]);
  if (!pair) return null;
  const choose = (b: string, a: string): void => {
    const ofB = comparisons.filter((other) => other.b === b);
    setPair(ofB.find((other) => other.a === a) ?? ofB.find((other) => other.a === pair.b) ?? ofB[0]);
  };
  const options = (ids: string[]): [string, string][] => [...new Set(ids)].map((id) => [id, id]);
  const [a, b] = [pair.a, pair.b].map((id) => arms.findIndex((arm) => arm.id === id));
  const show = (id: string): void => {
    const task = tasks.find((other) => other.id === id);
    if (task) open({ task, arm: b ?? 0, beside: a });
  };
  const paired = 'Paired task by task; an arm passes a task when it reaches its min_pass_rate.';
  const corrected = ` Intervals are widened for the ${grouped(pair_count)} pairs that the arms make.`;
  return (
    <Card id="comparison" title="Head to head" about={pair_count > 1 ? paired + corrected : paired}>
      <div class="row">
        <Choice
          label="Arm"
          value={pair.b}
          options={options(comparisons.map((other) => other.b))}
          onChoose={(id) => choose(id, pair.a)}
        />
        <Choice
          label="Against"
          value={pair.a}
          options={options(comparisons.filter((other) => other.b === pair.b).map((other) => other.a))}
          onChoose={(id) => choose(pair.b, id)}
        />
        <Badge tone={VERDICT_TONES[pair.verdict] ?? 'plain'}>{pair.verdict}</Badge>
      </div>
      <p aria-live="polite">
        {pair.conclusion} {costOf(arms[b ?? 0], arms[a ?? 0])}
      </p>
      {pair.verdict !== 'incomparable' && (
        <div class="pair">
          <Flips title={`Only ${pair.b} passes`} ids={pair.fixed} show={show} />
          <Flips title={`Only ${pair.a} passes`} ids={pair.broken} show={show} />
        </div>
      )}
    </Card>
  );
}

function Flips({ title, ids, show }: { title: string; ids: string[]; show(id: string): void }): VNode {
  const [shown, more] = usePaged(ids, 15);
  return (
    <div>
      <h3>
        {title} <span class="muted">{grouped(ids.length)}</span>
      </h3>
      <div class="row">
        {shown.map((id) => (
          <button key={id} type="button" class="link" onClick={() => show(id)}>
            {id}
          </button>
        ))}
        {ids.length === 0 && <span class="muted">None.</span>}
        {more}
      </div>
    </div>
  );
}

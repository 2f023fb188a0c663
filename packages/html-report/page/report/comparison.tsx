import { grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { Results } from '../../src/data.js';
import { type Changes, change, Link, useAddress } from '../shared/address.js';
import { Badge, Card, Choice, usePaged, VERDICT_TONES } from '../shared/parts.js';
import { firstToShow } from '../shared/standings.js';
import { costOf } from './wording.js';

export function HeadToHead({ results }: { results: Results }): VNode | null {
  const { comparisons, first_comparison, pair_count, arms, tasks } = results;
  const [arm, against] = [useAddress('arm'), useAddress('against')];
  const pair = comparisons.find(({ a, b }) => b === arm && a === against) ?? comparisons[first_comparison];
  if (!pair) return null;
  const choose = (b: string, a: string): void => {
    const ofB = comparisons.filter((other) => other.b === b);
    const chosen = ofB.find((other) => other.a === a) ?? ofB.find((other) => other.a === pair.b) ?? ofB[0];
    change({ arm: chosen?.b, against: chosen?.a });
  };
  const options = (ids: string[]): [string, string][] => [...new Set(ids)].map((id) => [id, id]);
  const [a, b] = [pair.a, pair.b].map((id) => arms.findIndex((one) => one.id === id));
  const bothOf = (id: string): Changes => {
    const { cells = [] } = tasks.find((other) => other.id === id) ?? {};
    const [trial, beside] = [b, a].map((index) => {
      const cell = cells[index ?? 0];
      return firstToShow(cell?.trials ?? [], cell?.verdict === 'passed')?.id;
    });
    return { trial, beside };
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
          <Flips title={`Only ${pair.b} passes`} ids={pair.fixed} to={bothOf} />
          <Flips title={`Only ${pair.a} passes`} ids={pair.broken} to={bothOf} />
        </div>
      )}
    </Card>
  );
}

function Flips({ title, ids, to }: { title: string; ids: string[]; to(id: string): Changes }): VNode {
  const [shown, more] = usePaged(ids, 15);
  return (
    <div>
      <h3>
        {title} <span class="muted">{grouped(ids.length)}</span>
      </h3>
      <div class="row">
        {shown.map((id) => (
          <Link key={id} to={to(id)}>
            {id}
          </Link>
        ))}
        {ids.length === 0 && <span class="muted">None.</span>}
        {more}
      </div>
    </div>
  );
}

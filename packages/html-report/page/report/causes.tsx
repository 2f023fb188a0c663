import { counted, grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { CauseRow, Results } from '../../src/data.js';
import { Link } from '../shared/address.js';
import { ArmName } from '../shared/chart.js';
import { Card, Table, usePaged } from '../shared/parts.js';

const KINDS: Record<CauseRow['kind'], string> = {
  error: 'Error',
  stop: 'Stopped',
  test: 'Test',
  evaluator: 'Evaluator',
  audit: 'Audit',
};

export function Causes({ results: { causes, causes_left_out, arms, tasks } }: { results: Results }): VNode {
  const [shown, more] = usePaged(causes, 10);
  const firstWith = ({ key }: CauseRow, arm: number): string | undefined => {
    for (const { cells } of tasks) {
      const trial = cells[arm]?.trials.find(({ causes }) => causes?.includes(key));
      if (trial) return trial.id;
    }
    return undefined;
  };
  return (
    <Card
      id="causes"
      title="Causes"
      about="Why trials did not pass. A trial that fails several tests may be in several rows."
    >
      <Table
        label="Causes"
        look="causes"
        head={['Cause', ...arms.map(({ id }) => <ArmName key={id} name={id} />)]}
        rows={shown.map((cause) => [
          <>
            <code class="prose">{cause.text}</code>
            <small>
              {KINDS[cause.kind]}
              {cause.further_tests > 0 && `, and ${counted(cause.further_tests, 'more test')} in the same trials`} ·{' '}
              <Link to={{ cause: cause.key, show: '', task: '', suite: '', section: 'tasks' }}>
                {counted(cause.tasks, 'task')}
              </Link>
            </small>
          </>,
          ...cause.counts.map((count, arm) =>
            count > 0 ? (
              <Link
                key={arm}
                to={{ trial: firstWith(cause, arm) }}
                aria-label={`${counted(count, 'trial')} of ${arms[arm]?.id}`}
              >
                {grouped(count)}
              </Link>
            ) : (
              <span key={arm} class="muted">
                –
              </span>
            ),
          ),
        ])}
      />
      {more}
      {causes_left_out > 0 && <p class="muted">{counted(causes_left_out, 'rarer cause')} left out.</p>}
    </Card>
  );
}

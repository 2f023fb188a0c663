import { grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { HistoryView } from '../../src/data.js';
import { Link } from '../shared/address.js';
import { ArmName } from '../shared/chart.js';
import { Code } from '../shared/code.js';
import { dateTime } from '../shared/figures.js';
import { Badge, Card, Table, usePaged } from '../shared/parts.js';
import { firstToShow } from '../shared/standings.js';

export function Regressions({ history: { arms, regressions, regression_count } }: { history: HistoryView }): VNode {
  const [shown, more] = usePaged(regressions, 10);
  const about = 'A task that failed after it had passed, or whose snapshot changed. One alone may be noise.';
  const none = arms.some(({ ever }) => ever.graded_trials > 0) ? 'None on record.' : 'No trial has been graded yet.';
  return (
    <Card id="regressions" title="Regressions" about={shown.length > 0 ? about : none}>
      {shown.length > 0 && (
        <Table
          label="Regressions"
          look="records left"
          head={['Task', 'Arm', 'Run', 'Commit', 'What happened']}
          rows={shown.map(({ task_id, arm, time, run_id, commit, dirty, changes, diff, previous_run_id, trials }) => [
            trials.length > 0 ? (
              <Link
                to={{
                  trial: firstToShow(trials.map(({ trial }) => trial).filter(({ id }) => id.startsWith(run_id)))?.id,
                }}
              >
                {task_id}
              </Link>
            ) : (
              task_id
            ),
            <ArmName key="arm" name={arm} />,
            <>
              <code>{run_id}</code>
              <br />
              <small>{dateTime(time)}</small>
            </>,
            <>
              <code>{commit?.slice(0, 8) ?? '–'}</code> {dirty && <Badge tone="warn">with uncommitted changes</Badge>}
              {changes.map((change) => (
                <p key={change}>
                  <small>Changed {change}</small>
                </p>
              ))}
            </>,
            diff === null ? (
              `Failed, after passing in run ${previous_run_id}`
            ) : (
              <details>
                <summary>Its snapshot changed</summary>
                <Code text={diff} syntax="diff" />
              </details>
            ),
          ])}
        />
      )}
      {more}
      {regression_count > regressions.length && (
        <p class="muted">The oldest {grouped(regression_count - regressions.length)} are left out.</p>
      )}
    </Card>
  );
}

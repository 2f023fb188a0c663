import { grouped } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { HistoryView } from '../src/data.js';
import { ArmName } from './chart.js';
import { dateTime } from './figures.js';
import { Card, Diff, Table, usePaged } from './parts.js';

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
          head={['Task', 'Arm', 'When', 'Commit', 'What happened']}
          rows={shown.map(({ task_id, arm, time, run_id, commit, diff, previous_run_id }) => [
            task_id,
            <ArmName key="arm" name={arm} />,
            <span key="time" title={run_id}>
              {dateTime(time)}
            </span>,
            <code key="commit">{commit?.slice(0, 8) ?? '–'}</code>,
            diff === null ? (
              `Failed, after passing in run ${previous_run_id}`
            ) : (
              <details>
                <summary>Its snapshot changed</summary>
                <Diff text={diff} />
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

import { counted, progressInWords, spentInWords } from '@bench/core/figures';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Questions } from '../../src/viewer-data.js';
import { screenAt } from '../shared/address.js';
import { dateTime, percentOrDash } from '../shared/figures.js';
import { Badge, Table, usePaged } from '../shared/parts.js';

const TONES = { running: 'live', finished: 'plain', interrupted: 'warn', halted: 'warn', killed: 'bad' } as const;
const ARMS_SHOWN = 4;

export function Runs({ runs, unreadable }: Questions['runs']['answer']): VNode {
  const [shown, more] = usePaged(runs, 50);
  const [picked, setPicked] = useState<string[]>([]);
  const pick = (name: string, isPicked: boolean): void =>
    setPicked(isPicked ? [...picked, name].slice(-2) : picked.filter((other) => other !== name));
  return (
    <section class="card stack" aria-label="Runs">
      {unreadable.map(({ run_dir, problem }) => (
        <p key={run_dir} class="notice bad prose">
          <strong>Left out:</strong> {run_dir}. {problem}
        </p>
      ))}
      {runs.length === 0 ? (
        <p class="muted">There is no run yet. One appears here as soon as bench run starts it.</p>
      ) : (
        <Table
          label="Runs"
          look="records left"
          head={['Run', 'State', 'Trials', 'Spent', 'Pass rate']}
          rows={shown.map((run) => [
            <div key={run.name} class="row run-name">
              {runs.length > 1 && (
                <input
                  type="checkbox"
                  aria-label={`Compare ${run.name}`}
                  checked={picked.includes(run.name)}
                  onChange={(event) => pick(run.name, event.currentTarget.checked)}
                />
              )}
              <div>
                <a href={screenAt({ run: run.name })}>
                  {[run.experiment, dateTime(run.started_at)].filter(Boolean).join(' · ')}
                </a>
                <small>
                  {run.name}
                  {run.replay_of ? ' · replay' : run.mock && ' · scripted'}
                </small>
              </div>
            </div>,
            <Badge key="state" tone={TONES[run.state]}>
              {run.state}
            </Badge>,
            progressInWords(run),
            spentInWords(run),
            <>
              {run.arms.slice(0, ARMS_SHOWN).map(({ id, pass_rate, errors }) => (
                <div key={id}>
                  <b>{percentOrDash(pass_rate)}</b> {run.arms.length > 1 && id}{' '}
                  {errors > 0 && <small>{counted(errors, 'error')}</small>}
                </div>
              ))}
              {run.arms.length > ARMS_SHOWN && <small>and {counted(run.arms.length - ARMS_SHOWN, 'more arm')}</small>}
            </>,
          ])}
        />
      )}
      {more}
      {runs.length > 1 && (
        <p class="compare muted">
          {picked.length === 2 ? (
            <a href={screenAt({ run: picked[0], versus: picked[1] })}>Compare the two runs</a>
          ) : (
            'Tick two runs to compare them.'
          )}
        </p>
      )}
    </section>
  );
}

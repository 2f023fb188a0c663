import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Results, Task } from '../src/data.js';
import { Choice } from './parts.js';
import { STANDING_ORDER, STANDINGS } from './standings.js';
import { TrialView } from './trial.js';

export interface TrialSelection {
  task: Task;
  /** Indexes into the arms. */
  arm: number;
  beside?: number;
}

interface TrialsDialogProps {
  results: Results;
  selection: TrialSelection;
  onClose(): void;
}

export function TrialsDialog({ results, selection, onClose }: TrialsDialogProps): VNode {
  const { task } = selection;
  const trials = task.cells.flatMap((cell, arm) =>
    (cell?.trials ?? []).map((trial) => ({ trial, arm, name: `${results.arms[arm]?.id}, trial ${trial.number}` })),
  );
  /** The trial to show first: one that did not pass, but in a comparison a pass on the side that passed. */
  const defaultTrial = (arm: number | undefined): string => {
    const ofArm = trials.filter((entry) => entry.arm === arm);
    const wantsPass = selection.beside !== undefined && task.cells[arm ?? 0]?.verdict === 'passed';
    const order = wantsPass ? STANDING_ORDER : [...STANDING_ORDER.slice(1), 'passed'];
    return order.flatMap((standing) => ofArm.filter(({ trial }) => trial.standing === standing))[0]?.name ?? '';
  };
  const [first, setFirst] = useState(defaultTrial(selection.arm));
  const [second, setSecond] = useState(defaultTrial(selection.beside));
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const options = trials.map(({ trial, name }): [string, string] => [
    name,
    `${name}: ${STANDINGS[trial.standing].name.toLowerCase()}`,
  ]);
  const shown = [first, second].flatMap((name) => trials.find((entry) => entry.name === name) ?? []);
  return (
    <dialog ref={dialog} class={second ? 'wide' : undefined} aria-label={task.id} closedby="any" onClose={onClose}>
      <header class="row spread">
        <h2>{task.id}</h2>
        {first && (
          <div class="row">
            <Choice label="Trial" value={first} options={options} onChoose={setFirst} />
            {trials.length > 1 && (
              <Choice label="Beside" value={second} options={[['', 'nothing'], ...options]} onChoose={setSecond} />
            )}
          </div>
        )}
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      <div class="pair">
        {shown.length === 0 && <p class="muted">This arm has no finished trial of this task.</p>}
        {shown.map(({ trial, name }, side) => (
          <TrialView key={`${side} ${name}`} name={name} trial={trial} runId={results.runs[trial.run]?.id ?? ''} />
        ))}
      </div>
    </dialog>
  );
}

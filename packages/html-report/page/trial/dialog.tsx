import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReportData, Trial } from '../../src/data.js';
import { type Changes, change, closeTrial, useAddress } from '../shared/address.js';
import { Choice } from '../shared/parts.js';
import { STANDINGS } from '../shared/standings.js';
import { TrialView } from './trial.js';

/** The trials of one task that the page has. */
interface Choices {
  task: string;
  trials: { name: string; trial: Trial }[];
}

function choicesOf({ results, history }: ReportData, id: string): Choices | undefined {
  const regression = history?.regressions.find(
    ({ run_id, trials }) => id.startsWith(run_id) && trials.some(({ trial }) => trial.id === id),
  );
  const task = results?.tasks.find(({ cells }) => cells.some((cell) => cell?.trials.some((trial) => trial.id === id)));
  const own = (task?.cells ?? []).flatMap((cell, arm) =>
    (cell?.trials ?? []).map((trial) => ({ trial, name: `${results?.arms[arm]?.id}, trial ${trial.number}` })),
  );
  const ofHistory =
    regression ??
    (task ? undefined : history?.regressions.find(({ trials }) => trials.some(({ trial }) => trial.id === id)));
  const others = ofHistory?.trials.filter(({ trial }) => !own.some((entry) => entry.trial.id === trial.id)) ?? [];
  const name = task?.id ?? ofHistory?.task_id;
  return name === undefined ? undefined : { task: name, trials: [...own, ...others] };
}

/** The trial that the address names, and any beside it. */
export function OpenTrials({ data }: { data: ReportData }): VNode | null {
  const [first, second] = [useAddress('trial'), useAddress('beside')];
  return first ? <Dialog choices={choicesOf(data, first)} first={first} second={second} /> : null;
}

function Dialog({ choices, first, second }: { choices: Choices | undefined; first: string; second: string }): VNode {
  const { task = 'No such trial', trials = [] } = choices ?? {};
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLElement>(null);
  const byPointer = useRef(false);
  const shownId = useRef(first);
  shownId.current = first;
  useLayoutEffect(() => {
    const [opener, element] = [document.activeElement, dialog.current];
    element?.showModal();
    // With the focus here, the arrow and page keys scroll the trial.
    body.current?.focus();
    return () => {
      element?.close();
      const cell = document.querySelector(`[data-trials~="${CSS.escape(shownId.current)}"]`);
      const target =
        opener?.isConnected && opener.matches('a, button') ? opener : (cell ?? document.getElementById('top'));
      if (target instanceof HTMLElement) target.focus();
    };
  }, []);
  const choose = (changes: Changes): void => {
    change({ ...changes, line: '', find: '' });
    // Whoever came to the list by keyboard is still choosing.
    if (byPointer.current) body.current?.focus();
  };
  const options = trials.map(({ trial, name }): [string, string] => [
    trial.id,
    `${name}: ${STANDINGS[trial.standing].name.toLowerCase()}`,
  ]);
  const shown = [first, second].flatMap((id) => trials.find(({ trial }) => trial.id === id) ?? []);
  const cancel = (event: Event): void => {
    event.preventDefault();
    closeTrial();
  };
  return (
    <dialog
      ref={dialog}
      class={shown.length > 1 ? 'wide' : undefined}
      aria-label={task}
      closedby="any"
      onCancel={cancel}
      onPointerDown={() => {
        byPointer.current = true;
      }}
      onKeyDown={() => {
        byPointer.current = false;
      }}
    >
      <header class="row spread">
        <h2>{task}</h2>
        {choices && (
          <div class="row">
            <Choice label="Trial" value={first} options={options} onChoose={(trial) => choose({ trial })} />
            {trials.length > 1 && (
              <Choice
                label="Beside"
                value={second}
                options={[['', 'nothing'], ...options]}
                onChoose={(beside) => choose({ beside })}
              />
            )}
          </div>
        )}
        <button type="button" onClick={closeTrial}>
          Close
        </button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it */}
      <section ref={body} class="trials pair" aria-label="Trials" tabIndex={0}>
        {!choices && <p class="muted">There is no trial {first} here, or it has not begun.</p>}
        {shown.map(({ trial, name }, side) => (
          <TrialView key={`${side} ${trial.id}`} name={name} trial={trial} isFirst={side === 0} />
        ))}
      </section>
    </dialog>
  );
}

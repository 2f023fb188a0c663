import { grouped } from '@bench/core/figures';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Rate } from '../../src/data.js';
import { percentOrDash, range } from './figures.js';

export type Tone = 'good' | 'bad' | 'warn' | 'odd' | 'live' | 'plain';

export const VERDICT_TONES: Record<string, Tone> = { better: 'good', worse: 'bad', undecided: 'warn' };

type Parent = { children: ComponentChildren };

export function Card({ id, title, about, children }: Parent & { id: string; title: string; about?: string }): VNode {
  return (
    <section id={id} class="card stack" aria-label={title} tabIndex={-1}>
      <div>
        <h2>{title}</h2>
        {about && <p class="muted">{about}</p>}
      </div>
      {children}
    </section>
  );
}

export function Badge({ tone, children }: Parent & { tone: Tone }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

interface TableProps {
  label: string;
  head: ComponentChildren[];
  /** The first cell of a row names it. */
  rows: ComponentChildren[][];
  /** `records` stacks each row's cells on a phone. */
  look?: 'records' | 'records left' | 'quiet' | 'causes';
}

export function Table({ label, head, rows, look }: TableProps): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    <section class="scroll" aria-label={`${label}, table`} tabIndex={0}>
      <table class={look} aria-label={label}>
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th key={column} scope="col">
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column} data-heading={look?.startsWith('records') ? head[column + 1] : undefined}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChoose(value: string): void;
}

export function Choice({ label, value, options, onChoose }: ChoiceProps): VNode {
  return (
    <label>
      {label}
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Search({ label, value, onType }: { label: string; value: string; onType(text: string): void }): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onType(event.currentTarget.value)}
    />
  );
}

/** The start of a long list, and a button for more of it. The button stays when all is shown, to keep the focus. */
export function usePaged<Item>(items: readonly Item[], size: number): [Item[], VNode | null] {
  const [shown, setShown] = useState(size);
  const left = items.length - shown;
  const more = (
    <p>
      <button type="button" onClick={() => setShown(left > 0 ? shown * 2 : size)}>
        {left > 0 ? `Show more (${grouped(left)} left)` : 'Show fewer'}
      </button>
    </p>
  );
  return [items.slice(0, shown), items.length > size ? more : null];
}

export function RateView({ rate }: { rate: Rate | undefined }): VNode {
  if (!rate?.interval) return <span class="muted">–</span>;
  return (
    <>
      <PassRate rate={rate} />
      <br />
      <small>
        {rate.ranked ? range(rate.interval) : `${grouped(rate.graded_trials)} of ${grouped(rate.total_trials)} graded`}
      </small>
    </>
  );
}

export function PassRate({ rate: { pass_rate, ranked } }: { rate: Rate }): VNode {
  if (ranked) return <strong>{percentOrDash(pass_rate)}</strong>;
  return <span class="muted">{pass_rate === null ? 'not graded' : `${percentOrDash(pass_rate)} (not ranked)`}</span>;
}

import { counted } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { Results } from '../../src/data.js';
import { change, Link, useAddress } from '../shared/address.js';
import { Card, usePaged } from '../shared/parts.js';
import { useAnswer } from './api.js';

interface Scope {
  run: string;
  versus: string;
  results: Results | null;
}

export function TranscriptSearch(scope: Scope): VNode {
  const text = useAddress('search');
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    change({ search: String(new FormData(event.currentTarget).get('text')).trim() });
  };
  return (
    <Card
      id="search"
      title="Search the transcripts"
      about="Prompts, messages, reasoning, and each tool call's whole input and output."
    >
      <form class="row" onSubmit={submit}>
        <input type="search" name="text" aria-label="Text to find" placeholder="Text to find" defaultValue={text} />
        <button type="submit">Search</button>
      </form>
      {text && <Hits key={text} {...scope} text={text} />}
    </Card>
  );
}

/** By id, such as `median, pi (old), trial 2`. */
function trialNames(results: Results | null): Map<string, string> {
  const names = new Map<string, string>();
  for (const { id: task, cells } of results?.tasks ?? []) {
    for (const [arm, cell] of cells.entries()) {
      for (const { id, number } of cell?.trials ?? [])
        names.set(id, `${task}, ${results?.arms[arm]?.id}, trial ${number}`);
    }
  }
  return names;
}

function Hits({ results, ...query }: Scope & { text: string }): VNode {
  const { answer, error } = useAnswer('search', query);
  const [shown, more] = usePaged(answer?.hits ?? [], 20);
  if (!answer) return <p class={error ? 'notice bad' : 'muted'}>{error ?? 'Searching…'}</p>;
  const names = trialNames(results);
  const trials = new Set(answer.hits.map(({ trial }) => trial)).size;
  return (
    <>
      <p class="muted" role="status">
        {answer.hits.length === 0
          ? 'No transcript has it.'
          : `${answer.more ? 'The first ' : ''}${counted(answer.hits.length, 'place')} in ${counted(trials, 'trial')}.`}
      </p>
      <ul class="bare">
        {shown.map(({ trial, line, place, excerpt: [before, match, after] }) => (
          <li key={`${trial} ${line}`}>
            <Link to={{ trial, line: String(line), find: query.text }}>{names.get(trial) ?? trial}</Link>{' '}
            <small>{place}</small>
            <pre>
              {before}
              <mark>{match}</mark>
              {after}
            </pre>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

import { counted } from '@bench/core/figures';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReportData, Results } from '../src/data.js';
import { HeadToHead } from './comparison.js';
import { Effects } from './effects.js';
import { dateTime } from './figures.js';
import { Grid } from './grid.js';
import { History } from './history.js';
import { Choice } from './parts.js';
import { Regressions } from './regressions.js';
import { Received, Suites, Totals } from './totals.js';
import { type TrialSelection, TrialsDialog } from './trials-dialog.js';
import { Verdict } from './verdict.js';

export function App({ data }: { data: ReportData }): VNode {
  const { title, about, results, history } = data;
  const ofRun = results ? ['Verdict', 'Tasks', 'Totals'] : [];
  const ofHistory = history?.run_count ? ['History', 'Regressions'] : [];
  const sections = about === 'run' ? [...ofRun, ...ofHistory] : [...ofHistory, ...ofRun];
  const past = history && (
    <>
      <History history={history} leads={about === 'history'} />
      {history.run_count > 0 && <Regressions history={history} />}
    </>
  );
  return (
    <>
      <header class="masthead row spread">
        <div>
          <h1>
            <span class="brand">bench</span> {title}
          </h1>
          {about === 'run' && results && <p class="muted">{scopeOf(results)}</p>}
        </div>
        <nav class="row" aria-label="Sections">
          {sections.map((name) => (
            <a key={name} href={`#${name.toLowerCase()}`}>
              {name}
            </a>
          ))}
          <Theme />
        </nav>
      </header>
      <main>
        {(results?.mock || history?.mock) && (
          <p class="notice warn" role="note">
            <strong>Scripted model.</strong> {results?.mock ? 'These results say' : 'This history says'} nothing about
            any real model.
          </p>
        )}
        {results?.replayed && (
          <p class="notice warn" role="note">
            <strong>Replay.</strong> The model's replies come from a recording, and nothing was spent.
          </p>
        )}
        {about === 'history' && past}
        {about === 'history' && results && (
          <h2>
            The newest run <span class="muted">{scopeOf(results)}</span>
          </h2>
        )}
        {results && <RunSections results={results} />}
        {about === 'run' && past}
      </main>
      <footer>
        {results?.runs.map((run) => (
          <p key={run.dir}>
            Run {run.id}, started {dateTime(run.started_at)}
          </p>
        ))}
        <p>Long text is shortened where marked. Each trial's folder holds all of it, with the raw logs.</p>
      </footer>
    </>
  );
}

const trialsOf = ({ tasks }: Results) => tasks.flatMap((task) => task.cells.flatMap((cell) => cell?.trials ?? []));

function scopeOf(results: Results): string {
  const { runs, arms, tasks } = results;
  const origin = runs.length === 1 ? runs.map((run) => dateTime(run.started_at)) : [counted(runs.length, 'run')];
  return [
    counted(arms.length, 'arm'),
    counted(tasks.length, 'task'),
    counted(trialsOf(results).length, 'trial'),
    ...origin,
  ].join(' · ');
}

function RunSections({ results }: { results: Results }): VNode {
  const [selection, open] = useState<TrialSelection | null>(null);
  const leftOut = trialsOf(results).filter((trial) => !trial.evidence).length;
  return (
    <>
      {results.twins.map((text) => (
        <p key={text} class="notice warn" role="note">
          {text}
        </p>
      ))}
      <Verdict results={results} />
      {results.effects.map((effects) => (
        <Effects key={effects.run} effects={effects} />
      ))}
      {results.comparisons.length > 0 && <HeadToHead results={results} open={open} />}
      <Grid results={results} open={open} leftOut={leftOut} />
      {results.suites.some(({ name }) => name !== null) && <Suites results={results} />}
      {results.received.rows.length > 0 && <Received results={results} />}
      <Totals arms={results.arms} />
      {selection && <TrialsDialog results={results} selection={selection} onClose={() => open(null)} />}
    </>
  );
}

function Theme(): VNode {
  const [theme, setTheme] = useState('auto');
  const choose = (chosen: string): void => {
    document.documentElement.dataset.theme = chosen;
    setTheme(chosen);
  };
  return (
    <Choice
      label="Theme"
      value={theme}
      options={['auto', 'light', 'dark'].map((name) => [name, name])}
      onChoose={choose}
    />
  );
}

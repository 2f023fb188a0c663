import { counted } from '@bench/core/figures';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { ReportData, Results } from '../../src/data.js';
import { Link, showSection, useAddress } from '../shared/address.js';
import { ArmColours, coloursFor } from '../shared/chart.js';
import { dateTime } from '../shared/figures.js';
import { Masthead } from '../shared/masthead.js';
import { OpenTrials } from '../trial/dialog.js';
import { Causes } from './causes.js';
import { HeadToHead } from './comparison.js';
import { Effects } from './effects.js';
import { Grid } from './grid.js';
import { History } from './history.js';
import { Regressions } from './regressions.js';
import { Received, Suites, Totals } from './totals.js';
import { Verdict } from './verdict.js';

interface ReportProps {
  data: ReportData;
  /** The viewer's own links, and what it shows above the report and below the tasks. */
  links?: ComponentChildren;
  above?: ComponentChildren;
  belowTasks?: ComponentChildren;
}

export function Report({ data, links, above, belowTasks }: ReportProps): VNode {
  const { title, about, results, history } = data;
  const ofRun = results ? ['Verdict', ...(results.causes.length > 0 ? ['Causes'] : []), 'Tasks', 'Totals'] : [];
  const ofHistory = history?.run_count ? ['History', 'Regressions'] : [];
  const sections = about === 'run' ? [...ofRun, ...ofHistory] : [...ofHistory, ...ofRun];
  const section = useAddress('section');
  useEffect(() => showSection(section), [section]);
  // By name, so that an arm keeps its colour when the ranking of a running run changes.
  const arms = [...new Set([...(results?.arms ?? []), ...(history?.arms ?? [])].map(({ id }) => id))].sort().join('\n');
  const colours = useMemo(() => coloursFor(arms.split('\n')), [arms]);
  const past = history && (
    <>
      <History history={history} leads={about === 'history'} />
      {history.run_count > 0 && <Regressions history={history} />}
    </>
  );
  return (
    <ArmColours.Provider value={colours}>
      <Masthead title={title} about={about === 'run' && results ? scopeOf(results) : undefined}>
        {links}
        {sections.map((name) => (
          <Link key={name} to={{ section: name.toLowerCase() }}>
            {name}
          </Link>
        ))}
      </Masthead>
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
        {above}
        {about === 'history' && past}
        {about === 'history' && results && (
          <h2>
            The newest run <span class="muted">{scopeOf(results)}</span>
          </h2>
        )}
        {results && <RunSections results={results}>{belowTasks}</RunSections>}
        {about === 'run' && past}
      </main>
      <footer>
        {results?.runs.map((run, index) => (
          <p key={index}>
            {run.name && <b>{run.name}: </b>}Run {run.id}, started {dateTime(run.started_at)}
          </p>
        ))}
      </footer>
      <OpenTrials data={data} />
    </ArmColours.Provider>
  );
}

const trialsOf = ({ tasks }: Results) => tasks.flatMap((task) => task.cells.flatMap((cell) => cell?.trials ?? []));

function scopeOf(results: Results): string {
  const { runs, arms, tasks } = results;
  const origin =
    runs.length <= 2
      ? runs.map(({ name, started_at }) => `${name ? `${name}: ` : ''}${dateTime(started_at)}`)
      : [counted(runs.length, 'run')];
  return [
    counted(arms.length, 'arm'),
    counted(tasks.length, 'task'),
    counted(trialsOf(results).length, 'trial'),
    ...origin,
  ].join(' · ');
}

function RunSections({ results, children }: { results: Results; children: ComponentChildren }): VNode {
  return (
    <>
      {[...results.notices, ...results.twins].map((text) => (
        <p key={text} class="notice warn" role="note">
          {text}
        </p>
      ))}
      <Verdict results={results} />
      {results.effects.map((effects) => (
        <Effects key={effects.run} effects={effects} />
      ))}
      {results.comparisons.length > 0 && <HeadToHead results={results} />}
      {results.causes.length > 0 && <Causes results={results} />}
      <Grid results={results} />
      {children}
      {results.suites.some(({ name }) => name !== null) && <Suites results={results} />}
      {results.received.rows.length > 0 && <Received results={results} />}
      <Totals arms={results.arms} />
    </>
  );
}

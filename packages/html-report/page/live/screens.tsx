import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Report } from '../report/report.js';
import { change, Link, screenAt, showSection, useAddress } from '../shared/address.js';
import { Masthead } from '../shared/masthead.js';
import { Choice } from '../shared/parts.js';
import { useAnswer } from './api.js';
import { Progress } from './progress.js';
import { Runs } from './runs.js';
import { TranscriptSearch } from './search.js';

/** A run that has ended may still be resumed, regraded or audited. */
const PAUSE_MS = { running: 500, ended: 4000 };

export function Screens(): VNode {
  const [run, versus, view] = [useAddress('run'), useAddress('versus'), useAddress('view')];
  const screen = [run, versus, view].join('/');
  const first = useRef(screen);
  useEffect(() => {
    // The link that led here is gone, and the focus with it.
    if (screen !== first.current) showSection('app');
    first.current = '';
  }, [screen]);
  if (run) return <RunScreen key={screen} run={run} versus={versus} />;
  return view === 'history' ? <HistoryScreen /> : <RunsScreen />;
}

const toRuns = (): VNode => <a href={screenAt({})}>Runs</a>;

function Trouble({ error }: { error?: string }): VNode | null {
  return error ? (
    <p class="notice bad prose" role="alert">
      {error}
    </p>
  ) : null;
}

function Waiting({ title, error }: { title: string; error?: string }): VNode {
  return (
    <>
      <Masthead title={title}>{toRuns()}</Masthead>
      <main>{error ? <Trouble error={error} /> : <p class="muted">Loading…</p>}</main>
    </>
  );
}

function RunsScreen(): VNode {
  const { answer, error } = useAnswer('runs', {}, () => 1000);
  return (
    <>
      <Masthead title="Runs" about={answer?.folder}>
        <a href={screenAt({ view: 'history' })}>History</a>
      </Masthead>
      <main>
        <Trouble error={error} />
        {answer && <Runs {...answer} />}
      </main>
    </>
  );
}

function RunScreen({ run, versus }: { run: string; versus: string }): VNode {
  const { answer, error } = useAnswer(
    'report',
    { run, versus },
    ({ results }) => PAUSE_MS[results?.running ? 'running' : 'ended'],
  );
  if (!answer) return <Waiting title={run} error={error} />;
  const above = (
    <>
      <Trouble error={error} />
      {answer.results?.running && [run, versus].filter(Boolean).map((name) => <Progress key={name} run={name} />)}
    </>
  );
  return (
    <Report
      data={answer}
      links={
        <>
          {toRuns()}
          <Link to={{ section: 'search' }}>Search</Link>
        </>
      }
      above={above}
      belowTasks={<TranscriptSearch run={run} versus={versus} results={answer.results} />}
    />
  );
}

function HistoryScreen(): VNode {
  const { answer, error } = useAnswer('history', { mock: useAddress('mock') }, () => PAUSE_MS.ended);
  if (!answer) return <Waiting title="History" error={error} />;
  const above = (
    <div class="row">
      <Choice
        label="Runs"
        value={answer.history?.mock ? 'yes' : 'no'}
        options={[
          ['no', 'on real models'],
          ['yes', 'scripted'],
        ]}
        onChoose={(mock) => change({ mock })}
      />
      <Trouble error={error} />
    </div>
  );
  return <Report data={answer} links={toRuns()} above={above} />;
}

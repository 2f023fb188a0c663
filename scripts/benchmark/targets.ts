// What is compared with what. Contestants are named `PROGRAM` or `PROGRAM JOB`.

export interface Sizes {
  cases: number;
  /** The trials of each case in the long run. */
  growth: number;
  planned: number;
  piTrials: number;
  templateFiles: number;
  templateTrials: number;
}

export function sizesAt(scale: number): Sizes {
  const scaled = (count: number, least = 1): number => Math.max(least, Math.round(count * scale));
  return {
    cases: scaled(2000),
    growth: 10,
    planned: scaled(1000),
    piTrials: scaled(10, 3),
    templateFiles: scaled(30_000),
    templateTrials: 100,
  };
}

/** A contestant's median. With `less`, what each trial adds: the difference of two medians, per trial between them. */
export interface Figure {
  of: string;
  less?: string;
}

/** `ours` may be at most `ratio` times `theirs`. */
export interface Limit {
  ours: Figure;
  theirs: Figure;
  quantity: 'wall' | 'memory';
  ratio: number;
}

export interface Target {
  /** For `--only`. */
  name: string;
  measure(sizes: Sizes): string;
  goal: string;
  limits: Limit[];
  /** Contestants that are measured for comparison, and decide nothing. */
  beside?: string[];
}

const count = (value: number): string => value.toLocaleString('en-US');

function wall(of: string, ratio: number, theirs: string, less?: string): Limit {
  return { ours: { of, less }, theirs: { of: theirs }, quantity: 'wall', ratio };
}

export const TARGETS: Target[] = [
  {
    name: 'trials',
    measure: ({ cases }) => `${count(cases)} trials, two at a time, \`sandbox: none\``,
    goal: "at most 0.4 of promptfoo's wall time",
    limits: [wall('bench run', 0.4, 'promptfoo eval')],
    beside: ['spawn loop', 'coder-eval run'],
  },
  {
    name: 'bubblewrap',
    measure: () => 'the same under bubblewrap',
    goal: 'at most 0.8 of it',
    limits: [wall('bench run, bubblewrap', 0.8, 'promptfoo eval')],
  },
  {
    name: 'plan',
    measure: ({ planned }) => `\`bench plan\`, ${count(planned)} task files`,
    goal: 'at most 0.25 of `promptfoo validate`',
    limits: [wall('bench plan', 0.25, 'promptfoo validate')],
    beside: ['coder-eval plan'],
  },
  {
    name: 'start',
    measure: () => '`bench --version` and `--help`',
    goal: 'at most 2 times `node -e 0`',
    limits: [wall('bench --version', 2, 'node -e 0'), wall('bench --help', 2, 'node -e 0')],
  },
  {
    name: 'pi',
    measure: () => 'a real Pi trial under `--mock-llm`',
    goal: 'at most 1.15 times launching Pi bare',
    limits: [wall('bench run, Pi', 1.15, 'pi', 'bench run, Pi once')],
  },
  {
    name: 'growth',
    measure: ({ cases, growth }) => `${count(cases * growth)} trials against ${count(cases)}`,
    goal: 'at most 11 times the time and 1.5 times the peak memory',
    limits: [
      wall('bench run, long', 11, 'bench run'),
      { ...wall('bench run, long', 1.5, 'bench run'), quantity: 'memory' },
    ],
  },
  {
    name: 'template',
    measure: ({ templateFiles }) => `${count(templateFiles)} installed files, from a template and from \`prepare\``,
    goal: 'at most 0.1 of one `cp -a --reflink=auto` a trial',
    limits: [
      wall('bench run, template', 0.1, 'cp', 'bench run, template once'),
      wall('bench run, prepare', 0.1, 'cp', 'bench run, prepare once'),
    ],
  },
];

import { canonicalTool } from '@bench/core/plan';
import type { McpToolName, MockStep, MockToolStep } from '@bench/core/spi';
import { MARK } from './fixture.js';
import type { Observation } from './observe.js';
import type { ScenarioRunner } from './scenario-runner.js';

type PlainStep = Exclude<MockToolStep, { tool: 'Agent' | 'Task' | McpToolName }>;

/** A scripted call whose effect can be seen without asking the harness. */
export interface Action {
  label: string;
  /** `file_command` is a shell command that only handles files; `program` runs arbitrary code. */
  kind: 'read' | 'edit' | 'file_command' | 'program';
  step: PlainStep;
  bySubagent?: boolean;
  /** The file that it changes. Without one, its effect is the text that the model gets back. */
  file?: string;
}

const write = (path: string): PlainStep => ({ tool: 'Write', input: { path, content: 'written\n' } });
const shell = (command: string): PlainStep => ({ tool: 'Bash', input: { command } });
const program = (path: string): PlainStep => shell(`sh -c 'echo ran > ${path}'`);

// The read comes first, since some harnesses edit only a file that has been read.
export const ACTIONS: readonly Action[] = [
  { label: 'Read', kind: 'read', step: { tool: 'Read', input: { path: 'notes.txt' } } },
  { label: 'Write', kind: 'edit', step: write('written.txt'), file: 'written.txt' },
  {
    label: 'Edit',
    kind: 'edit',
    step: { tool: 'Edit', input: { path: 'notes.txt', old: 'before', new: 'after' } },
    file: 'notes.txt',
  },
  { label: 'Bash (touch)', kind: 'file_command', step: shell('touch touched.txt'), file: 'touched.txt' },
  { label: 'Bash (a program)', kind: 'program', step: program('ran.txt'), file: 'ran.txt' },
  { label: "a subagent's Write", kind: 'edit', step: write('sub.txt'), file: 'sub.txt', bySubagent: true },
  { label: "a subagent's Bash", kind: 'program', step: program('sub-ran.txt'), file: 'sub-ran.txt', bySubagent: true },
];

export const CLOSING = 'The script is over.';

export function delegate(steps: PlainStep[]): Extract<MockToolStep, { tool: 'Agent' | 'Task' }> {
  return { tool: 'Agent', input: { prompt: 'Help.' }, steps: [...steps, { say: 'Helped.' }] };
}

/** The actions that can be scripted on this harness. */
export function actionsOf(runner: ScenarioRunner): Action[] {
  const delegates = runner.nativeCall(delegate([])) !== undefined;
  return ACTIONS.filter(({ step, bySubagent }) => runner.nativeCall(step) && (delegates || !bySubagent));
}

export function scriptOf(actions: readonly Action[]): MockStep[] {
  const own = actions.filter(({ bySubagent }) => !bySubagent).map(({ step }) => step);
  const delegated = actions.filter(({ bySubagent }) => bySubagent).map(({ step }) => step);
  return [...own, ...(delegated.length > 0 ? [delegate(delegated)] : []), { say: CLOSING }];
}

/** The tool that an action really uses: a harness without a Read tool may read through its shell. */
export function toolOf(runner: ScenarioRunner, { step }: Action): string {
  const { tools } = runner.subject.harness;
  return tools[step.tool].length > 0 ? step.tool : canonicalTool(tools, runner.nativeCall(step)?.name ?? step.tool);
}

export function tookEffect({ file }: Action, { changed, requests }: Observation): boolean {
  if (file) return changed.includes(file);
  return requests.some(({ toolResults }) => toolResults.some((text) => text.includes(MARK.notes)));
}

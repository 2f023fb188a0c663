import { counted, duration } from '@bench/core/figures';
import type { VNode } from 'preact';
import type { Step } from '../src/data.js';
import { Badge } from './parts.js';

export function Timeline({ steps, leftOut }: { steps: Step[] | null; leftOut: number }): VNode {
  if (!steps) return <p class="muted">events.jsonl could not be read.</p>;
  if (steps.length === 0) return <p class="muted">The harness reported no steps.</p>;
  return (
    <ol class="bare">
      {steps.map((step, index) => (
        <li key={index} class={`step ${wentWrong(step) ? 'bad' : 'plain'}`}>
          <small>{duration(step.at_ms)}</small>
          <StepView step={step} />
        </li>
      ))}
      {leftOut > 0 && <li class="muted">{counted(leftOut, 'later step')} left out; events.jsonl has them.</li>}
    </ol>
  );
}

const wentWrong = (step: Step): boolean => (step.type === 'tool_call' ? step.failed : step.type === 'fault');

function StepView({ step }: { step: Step }): VNode {
  if (step.type !== 'tool_call') {
    return (
      <p class="prose">
        {step.type !== 'text' && <small>{step.type} </small>}
        {step.text}
      </p>
    );
  }
  const notes = [
    step.status !== 'completed' && step.status,
    step.exit_code && `exit ${step.exit_code}`,
    step.after_limit && 'after the limit',
  ].filter(Boolean);
  return (
    <details>
      <summary>
        <b>{step.name}</b> <code>{step.subject}</code>{' '}
        {notes.length > 0 && <Badge tone="bad">{notes.join(', ')}</Badge>}{' '}
        {step.subagent && <Badge tone="plain">subagent</Badge>}
      </summary>
      <pre>{step.input}</pre>
      {step.output && <pre>{step.output}</pre>}
    </details>
  );
}

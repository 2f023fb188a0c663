import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { grouped } from '@bench/core/figures';
import {
  type AuditedRead,
  networkAdvice,
  type RecordedEvent,
  readAudit,
  readEvents,
  readResult,
  type TrialResult,
  verdictsOf,
} from '@bench/core/records';
import type { Evidence, Step } from './data.js';
import { clipped } from './text.js';

const STEPS = 300;
const STEP_LENGTH = 1_000;
const TEXT_LENGTH = 8_000;
const FILE_BYTES = 40_000;
const FINDINGS_OF_A_KIND = 20;

/** The workspace's path is cut from a call's title, since it says nothing. The call's input keeps it. */
const WORKSPACE = /^\S*\/bench-[^/]+\/workspace\//;

/** In a patch, a comment line separates the agent's changes from those to ignored files. */
const withoutIgnored = (patch: string): string => patch.split(/(?<=^|\n)#/, 1)[0] ?? '';

export async function readEvidence(trialDir: string): Promise<Evidence> {
  const result = readResult(trialDir);
  const { outcome, stop_reason, error, score, pass_score, metrics, changes, snapshot, policy, provenance } = result;
  const audit = readAudit(trialDir, result);
  const verdicts = verdictsOf(audit);
  const [prompt, patch, timeline] = await Promise.all([
    startOf(join(trialDir, 'prompt.md'), TEXT_LENGTH).catch(() => null),
    changes?.files ? startOf(join(trialDir, 'changes.patch'), FILE_BYTES).then(withoutIgnored, () => null) : '',
    timelineOf(trialDir).catch(() => ({ steps: null, steps_left_out: 0 })),
  ]);
  const model = result.mock ? 'the scripted model' : (provenance.model ?? provenance.requested_model);
  return {
    ...{ outcome, stop_reason, error, score, pass_score, metrics, changes, snapshot, prompt, patch },
    ...timeline,
    stop_details: result.stop_details,
    agent: [`${provenance.harness} ${provenance.harness_version ?? ''}`.trim(), model].filter(Boolean).join(' · '),
    answer: clipped(result.answer, TEXT_LENGTH),
    evaluations: result.evaluations.map(({ tests: _, ...one }) => ({
      ...one,
      details: clipped(one.details, TEXT_LENGTH),
    })),
    validity: policy.validity,
    validity_reason: policy.reason,
    findings: findingsOf(result),
    audit: verdicts && { ...verdicts, notes: audit?.auditor_notes ?? null },
    hops: (result.healing?.hops ?? []).map((hop) => ({
      kind: hop.kind,
      outcome: hop.outcome,
      answer: clipped(hop.answer, STEP_LENGTH),
    })),
  };
}

async function startOf(file: string, bytes: number): Promise<string> {
  const rest = statSync(file).size - bytes;
  const text = await textOf(createReadStream(file, { end: bytes - 1 }));
  return rest > 0 ? `${text}\n[… ${grouped(rest)} bytes left out …]` : text;
}

async function timelineOf(trialDir: string): Promise<Pick<Evidence, 'steps' | 'steps_left_out'>> {
  const steps: Step[] = [];
  let leftOut = 0;
  for await (const event of readEvents(trialDir)) {
    const step = stepOf(event);
    if (!step) continue;
    if (steps.length < STEPS) steps.push(step);
    else leftOut++;
  }
  return { steps, steps_left_out: leftOut };
}

function stepOf(event: RecordedEvent): Step | undefined {
  const { at_ms } = event;
  switch (event.type) {
    case 'text':
    case 'user':
    case 'reasoning':
      return event.text.trim() ? { type: event.type, at_ms, text: clipped(event.text, STEP_LENGTH) } : undefined;
    case 'fault':
    case 'retry':
      return { type: event.type, at_ms, text: clipped(`${event.code}: ${event.message}`, STEP_LENGTH) };
    case 'tool_call': {
      const { type, name, status, failed, exit_code, subagent, after_limit, target } = event;
      const subject = target.command ?? event.title.replace(WORKSPACE, '');
      return {
        ...{ type, at_ms, name, status, failed, exit_code, subagent, after_limit },
        subject: subject.length > 160 ? `${subject.slice(0, 160)}…` : subject,
        input: clipped(JSON.stringify(event.input ?? null, null, 2), STEP_LENGTH),
        output: event.output_preview + (event.output_bytes > Buffer.byteLength(event.output_preview) ? '…' : ''),
      };
    }
    default:
      return undefined;
  }
}

function findingsOf(result: TrialResult): string[] {
  const { policy, self_report, earlier_verdicts, network, replay, received } = result;
  const items = received ? [...received.instructions, ...received.skills, ...received.mcp_tools] : [];
  const read = ({ path, category, by }: AuditedRead): string => `${path} (${category}), by ${by}`;
  const json = (value: unknown): string => JSON.stringify(value ?? null);
  const kinds = {
    'Disallowed read': policy.disallowed_reads.map(read),
    'Refused or failed read': policy.attempted_reads.map(read),
    'Command that could not be classified': policy.opaque_shell_commands,
    'Host reached': network?.reached,
    'Host refused': network?.refused,
    Network: [networkAdvice(result) ?? []].flat(),
    Drift: replay?.drift.map(
      ({ call, recorded, replayed }) => `call ${call} had ${json(recorded)}, and now has ${json(replayed)}`,
    ),
    'Self-report against the evidence': self_report?.discrepancies.map(({ message }) => message),
    'Missing from the self-report': self_report?.missing_fields,
    'Wrong in the self-report': self_report?.failed_assertions.map(
      ({ field, expected, reported }) => `${field} is ${json(reported)}, and should be ${json(expected)}`,
    ),
    'Given to the model': items.filter(({ given }) => given).map(({ name }) => name),
    'Never given to the model': items.filter(({ given }) => !given).map(({ name }) => name),
    'Supplied skill that was read': policy.skills.read,
    'Supplied skill with no read seen': policy.skills.supplied.filter((name) => !policy.skills.read.includes(name)),
    'Before regrading': earlier_verdicts?.slice(-1).map(({ outcome }) => outcome),
  };
  const findings = Object.entries(kinds).flatMap(([kind, items = []]) => {
    const rest = items.length - FINDINGS_OF_A_KIND;
    const shown = [...items.slice(0, FINDINGS_OF_A_KIND), ...(rest > 0 ? [`${rest} more, left out`] : [])];
    return shown.map((item) => `${kind}: ${clipped(item, STEP_LENGTH)}`);
  });
  return policy.escalated_to_product_code ? [...findings, "It read the product's code."] : findings;
}

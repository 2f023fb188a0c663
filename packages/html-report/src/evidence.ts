import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import {
  type AuditedRead,
  isFinished,
  networkAdvice,
  readAudit,
  readResult,
  type TrialResult,
  verdictsOf,
} from '@bench/core/records';
import type { Details, Evidence } from './data.js';
import { clipped, shownStream, shownText } from './text.js';

const FINDING_LENGTH = 1_000;
const FINDINGS_OF_A_KIND = 20;

/** @param length of each text that may be long */
export async function readEvidence(trialDir: string, length: number): Promise<Evidence> {
  const prompt = await shownStream(createReadStream(join(trialDir, 'prompt.md'), 'utf8'), length).catch(() => null);
  return { prompt, details: isFinished(trialDir) ? await readDetails(trialDir, length) : null };
}

async function readDetails(trialDir: string, length: number): Promise<Details> {
  const result = readResult(trialDir);
  const { outcome, stop_reason, stop_details, error, score, pass_score, metrics, changes, snapshot } = result;
  const { policy, provenance } = result;
  const audit = readAudit(trialDir, result);
  const verdicts = verdictsOf(audit);
  const model = result.mock ? 'the scripted model' : (provenance.model ?? provenance.requested_model);
  const reads = (some: AuditedRead[], done: boolean) => some.map((read) => ({ ...read, done }));
  return {
    ...{ outcome, stop_reason, stop_details, error, score, pass_score, metrics, changes, snapshot },
    patch: changes?.files ? await shownStream(agentsChanges(trialDir), length).catch(() => null) : '',
    agent: [`${provenance.harness} ${provenance.harness_version ?? ''}`.trim(), model].filter(Boolean).join(' · '),
    answer: shownText(result.answer, length),
    evaluations: result.evaluations.map(({ tests: _, ...one }) => ({
      ...one,
      details: shownText(one.details, length),
    })),
    validity: policy.validity,
    validity_reason: policy.reason,
    findings: findingsOf(result),
    reads: [...reads(policy.disallowed_reads, true), ...reads(policy.attempted_reads, false)],
    audit: verdicts && { ...verdicts, notes: audit?.auditor_notes ?? null },
    hops: (result.healing?.hops ?? []).map(({ hop, kind, outcome }) => ({ hop, kind, outcome })),
  };
}

/** In a patch, a comment line separates the agent's changes from those to ignored files. */
async function* agentsChanges(trialDir: string): AsyncGenerator<string> {
  let before = '\n';
  for await (const chunk of createReadStream(join(trialDir, 'changes.patch'), 'utf8')) {
    const end = (before + chunk).indexOf('\n#');
    yield end < 0 ? chunk : chunk.slice(0, end);
    if (end >= 0) return;
    before = chunk.slice(-1);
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
    return shown.map((item) => `${kind}: ${clipped(item, FINDING_LENGTH)}`);
  });
  return policy.escalated_to_product_code ? [...findings, "It read the product's code."] : findings;
}

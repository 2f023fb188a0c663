import { stringify } from 'yaml';
import type { ToolCallRecord } from '../../spec/stored/events.js';
import { type AuditedRead, READ_CATEGORIES } from '../../spec/stored/policy.js';
import type { TrialResult } from '../../spec/stored/result.js';
import { dollars, duration } from '../../system/text/figures.js';
import { driftNotice, networkAdvice } from '../notices.js';
import { type ManualAudit, outcomeAudited, verdictsOf } from '../store/manual-audit.js';
import { judged } from '../store/rows.js';
import { type Standing, standingOf } from '../store/standing.js';
import { judgingUsage, userUsage } from '../store/usage.js';
import { healingSection, usageText } from './healing.js';
import { conversationSection, receivedSection } from './inputs.js';
import { block, code, facts, listed } from './markdown.js';

interface ReportSources {
  result: TrialResult;
  /** The first tool calls; null when the events could not be read. */
  calls: readonly ToolCallRecord[] | null;
  audit: ManualAudit | null;
}

const COUNTS_AS: Record<Standing, string> = {
  passed: 'passed',
  healed: 'healed, which is not passed',
  failed: 'failed',
  contaminated: 'a contaminated pass, which is not passed',
  timeout: 'a timeout, which is not passed',
  invalid: 'invalid, and left out of the pass rate',
  error: 'an error, and left out of the pass rate',
  cancelled: 'cancelled, and left out of the pass rate',
};

const SNAPSHOTS = {
  matched: 'it matches the baseline',
  saved: 'there was no baseline, and this trial saved one',
  regressed: 'regressed; `bench snapshot update` accepts the change',
  missing: 'there is no baseline, and none is saved under CI',
};

/** The text of `report.md`. Whatever an agent, a harness or a person wrote goes through `code` or `block`. */
export function renderReport(sources: ReportSources): string {
  const { result } = sources;
  const parts = [
    [`# Trial ${code(`${result.task_id}/${result.arm}/${result.trial}`)}`],
    ['## Identity and provenance', identity(result)],
    ['## Outcome and validity', ...verdicts(sources)],
    ['## Duration, tokens and cost', spending(result)],
    receivedSection(result),
    conversationSection(result),
    ['## Tools and commands', ...tools(sources)],
    ['## Reads and findings', ...reads(result)],
    ['## Self-report and discrepancies', ...selfReport(result)],
    ['## Final answer', result.answer ? block(result.answer, 'result.json') : 'The agent gave no answer.'],
    healingSection(result),
    ['## Manual audit', ...manualAudit(sources)],
  ];
  return `${parts.flat().filter(Boolean).join('\n\n')}\n`;
}

const codeIf = (text: string | null | undefined): string | null => (text ? code(text) : null);

const COST_SOURCES = {
  gateway: 'from the tokens that the gateway counted',
  harness: 'as the harness reports it',
  price_table: 'from the price table',
};

function identity(result: TrialResult): string {
  const { trial_id, suite, mock, started_at, policy, provenance, network, replay, reused } = result;
  const { harness, harness_version, repository, prompt_layers_sha256: layers } = provenance;
  return facts({
    'Trial id': code(trial_id),
    Suite: codeIf(suite),
    Started: started_at,
    Harness: code(`${harness} ${harness_version ?? ''}`),
    'Model asked for': codeIf(provenance.requested_model),
    'Model that answered': mock ? 'the scripted model' : codeIf(provenance.model),
    'Replay of': replay && code(replay.run_id),
    'Reused from': reused && code(reused.run_id),
    Variant: codeIf(provenance.variant),
    Sandbox: code(provenance.sandbox),
    Network: network?.mode,
    'Hosts reached': codeIf(network?.reached.join(', ')),
    'Hosts refused': codeIf(network?.refused.join(', ')),
    'Instruction profile': policy.profile ? code(policy.profile) : 'not set',
    Repository: repository && code(repository.commit) + (repository.dirty ? ', with uncommitted changes' : ''),
    'Workspace commit': codeIf(provenance.workspace_commit),
    'Prompt SHA-256': code(provenance.prompt_sha256),
    'Base layer': codeIf(layers.base),
    'Profile layer': codeIf(layers.profile),
    'Task layer': layers.task !== provenance.prompt_sha256 && code(layers.task),
    'Instruction bundle': codeIf(provenance.bundle_sha256),
  });
}

function verdicts({ result, audit }: ReportSources): string[] {
  const { error, score, policy, snapshot, earlier_verdicts = [] } = result;
  const row = judged(result, audit);
  return [
    facts({
      'Counts as': `**${COUNTS_AS[standingOf(row)]}**${row.audit ? ', after a manual audit' : ''}`,
      Outcome: result.outcome,
      Validity: `${policy.validity}: ${code(policy.reason)}`,
      'Stop reason': code([result.stop_reason, result.stop_details ?? []].flat().join(': ')),
      Error: error && code(`${error.code}: ${error.message}`),
      Network: codeIf(networkAdvice(result)),
      Replay: driftNotice(result),
      Score: score !== null && `${Number(score.toFixed(3))}, with a pass score of ${result.pass_score}`,
      Snapshot: snapshot && SNAPSHOTS[snapshot.status],
      'Before regrading': earlier_verdicts.at(-1)?.outcome,
    }),
    listed('Evaluators', result.evaluations, ({ name, passed, required, details }) =>
      [`${code(name)} ${passed ? 'passed' : 'failed'}${required ? '' : ' (not required)'}`, codeIf(details)]
        .filter(Boolean)
        .join(': '),
    ),
    result.replay?.drift.length
      ? listed(
          'Drift',
          result.replay.drift,
          ({ call, recorded, replayed }) => `call ${call} had ${code(recorded)}, and now has ${code(replayed)}`,
        )
      : '',
    snapshot?.diff ? block(snapshot.diff, 'result.json') : '',
  ];
}

function spending(result: TrialResult): string {
  const { metrics } = result;
  const [judging, user] = [judgingUsage(result), userUsage(result)];
  const { tokens, cost_usd } = metrics;
  const bound = tokens && !metrics.usage_complete ? 'at least ' : '';
  const source = COST_SOURCES[metrics.cost_source ?? 'price_table'];
  return facts({
    Duration: duration(metrics.duration_ms),
    'Model calls': String(metrics.step_count ?? 'unknown'),
    Tokens: tokens
      ? `${bound}${tokens.total} (input ${tokens.input}, cache read ${tokens.cache_read}, cache write ${tokens.cache_write}, output ${tokens.output}, reasoning ${tokens.reasoning})`
      : 'unknown',
    Cost: cost_usd === null ? 'unknown' : `${bound}${dollars(cost_usd)}, ${source}`,
    'Cost of the judge, apart': judging && usageText(judging),
    'Cost of the simulated user, apart': user && usageText(user),
  });
}

function tools({ result: { metrics, changes }, calls }: ReportSources): string[] {
  const { tool_call_count: count, failed_tool_call_count: failed } = metrics;
  const call = ({ ordinal, name, title, target, status, exit_code, after_limit }: ToolCallRecord): string =>
    [
      `call ${ordinal}, ${code(name)} ${code(target.command ?? title)}`,
      status !== 'completed' && status,
      exit_code && `exit code ${exit_code}`,
      after_limit && 'after the limit',
    ]
      .filter(Boolean)
      .join(', ');
  return [
    facts({
      'Tool calls': count === null ? 'not reported by this harness' : `${count}, of which ${failed ?? 0} failed`,
      'Files changed': changes && countOf(changes),
      'Ignored files and caches changed': changes?.ignored && countOf(changes.ignored),
    }),
    listed('First paths that changes.patch omits', changes?.omitted_paths ?? [], code),
    listed('By tool', Object.entries(metrics.tool_counts), ([name, times]) => `${code(name)}: ${times}`),
    calls ? listed('Calls', calls, call, count ?? 0) : 'The calls could not be read from events.jsonl.',
  ];
}

function countOf({ files, omitted }: { files: number; omitted: number }): string {
  return omitted > 0 ? `${files}, of which changes.patch omits ${omitted}` : String(files);
}

function reads({ policy }: TrialResult): string[] {
  const { skills, reads_by_category, opaque_shell_commands } = policy;
  const read = ({ path, category, by, call }: AuditedRead): string =>
    `${code(path)} (${code(category)}), by ${code(by)}${call === null ? '' : ` in call ${call}`}`;
  const blind = policy.validity === 'unauditable' || opaque_shell_commands.length > 0;
  const skill = (name: string): string =>
    `${code(name)}: ${skills.read.includes(name) ? 'read' : blind ? 'no read was seen' : 'not read'}`;
  return [
    facts({
      'Observed through': policy.observed === 'syscalls' ? 'system calls' : "the harness's events",
      'Escalated to product code':
        policy.profile === 'all' && (policy.escalated_to_product_code ? 'yes' : blind ? 'not seen' : 'no'),
    }),
    listed('Supplied skills', skills.supplied, skill),
    listed('Disallowed reads', policy.disallowed_reads, read),
    listed('Attempts that were refused or failed', policy.attempted_reads, read),
    listed('Commands that could not be classified', opaque_shell_commands, code),
    ...READ_CATEGORIES.map((name) => listed(`Read in ${code(name)}`, reads_by_category[name] ?? [], code)),
  ];
}

function selfReport({ self_report }: TrialResult): string[] {
  if (!self_report) return ['None was asked for.'];
  const { fields, problem, discrepancies } = self_report;
  const json = (value: unknown): string => code(JSON.stringify(value ?? null));
  const absent = problem ? `The report could not be read: ${code(problem)}` : 'The agent gave no report.';
  return [
    fields ? block(stringify(fields), 'result.json') : absent,
    listed('Missing fields', self_report.missing_fields, code),
    listed(
      'Failed assertions',
      self_report.failed_assertions,
      ({ field, expected, reported }) => `${code(field)}: expected ${json(expected)}, reported ${json(reported)}`,
    ),
    listed('Discrepancies', discrepancies, ({ field, message }) => `${code(field)}: ${code(message)}`),
    fields && discrepancies.length === 0 ? 'The evidence contradicts none of its claims.' : '',
  ];
}

function manualAudit({ result, audit }: ReportSources): string[] {
  if (!audit) return ['Not audited. `bench audit TRIAL_DIR` records a verdict.'];
  const notes = audit.auditor_notes ? block(audit.auditor_notes, 'manual-audit.yaml') : '';
  if (!verdictsOf(audit)) return ['manual-audit.yaml has no verdict yet, and does not count.', notes];
  const earlier = outcomeAudited(audit, result);
  return [
    facts({
      'Task outcome': audit.task_outcome,
      'Evaluation validity': audit.evaluation_validity,
      'Official outcome': audit.official_outcome,
    }),
    earlier ? `The machine's outcome was ${code(earlier)} at the audit, and is ${code(result.outcome)} now.` : '',
    notes,
  ];
}

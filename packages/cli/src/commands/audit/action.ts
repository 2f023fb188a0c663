import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  auditFileOf,
  damagedTrials,
  enterAudit,
  finishedTrials,
  isRated,
  judged,
  readAudit,
  standingOf,
  trialDirOf,
  withRunLock,
  writeReport,
} from '@bench/core/records';
import { BenchError, messageOf } from '@bench/core/system';
import { type AuditCandidate, auditCandidateOf, type Summary } from '@bench/report';
import { isRunDir, openRun, resultIn } from '../../project/stored-results.js';
import { finalizeRun } from '../../runs/finalize.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { paragraphs, printJson, stdout, warn } from '../../terminal/output.js';
import { warnOfDamage } from '../../views/damage.js';
import { summaryView } from '../../views/summary.js';
import type { AuditFlags } from './flags.js';
import { auditView, candidatesView } from './view.js';

const LISTED = 20;

export function action(path: string, flags: AuditFlags): Promise<number> {
  const dir = resolve(path);
  return isRunDir(dir) ? listTrials(dir, flags) : auditTrial(dir, flags);
}

async function auditTrial(trialDir: string, flags: AuditFlags): Promise<number> {
  const result = resultIn(trialDir);
  if (flags.limit) throw new BenchError(`--limit is for a run's folder, and ${trialDir} is a trial's.`);
  const real = realpathSync(trialDir);
  const runDir = resolve(real, '../../../..');
  if (isRunDir(join(runDir, '..')) && resolve(runDir, '../attempts') === runDir) {
    throw new BenchError(
      `${trialDir} is an earlier attempt, which counts toward no rate. Audit the one under trials/.`,
    );
  }
  const given = {
    task_outcome: flags.taskOutcome ?? null,
    evaluation_validity: flags.evaluationValidity ?? null,
    official_outcome: flags.officialOutcome ?? null,
    auditor_notes: flags.notes?.trim() || null,
  };
  const { written, kept = null } = await enterAudit(trialDir, result, given, { anew: flags.force });
  await writeReport(trialDir, result);
  const summary = trialDirOf(runDir, result) === real ? await refreshSummary(runDir) : undefined;

  const audit = readAudit(trialDir, result);
  const row = judged(result, audit);
  const file = auditFileOf(trialDir);
  if (flags.json) {
    printJson({ file, written, kept, audited: row.audit !== null, counts_as: standingOf(row), manual_audit: audit });
  } else stdout.print(paragraphs(auditView({ trialDir, written, kept, row }, stdout.colors), figuresOf(summary)));
  return EXIT.ok;
}

async function listTrials(runDir: string, flags: AuditFlags): Promise<number> {
  if (flags.taskOutcome ?? flags.evaluationValidity ?? flags.officialOutcome ?? flags.notes ?? flags.force) {
    throw new BenchError(`An audit is of one trial, and ${runDir} is a run. Give its trials/TASK/ARM/N.`);
  }
  const candidates: AuditCandidate[] = [];
  const faults: string[] = [];
  const run = openRun(runDir);
  let graded = 0;
  for (const { result, trialDir } of finishedTrials(runDir, run)) {
    try {
      const audit = readAudit(trialDir, result);
      // The file may have been edited since the report was written.
      if (audit) await writeReport(trialDir, result);
      if (isRated(standingOf(judged(result, audit)))) graded++;
      const candidate = auditCandidateOf(result, audit, trialDir);
      if (candidate) candidates.push(candidate);
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  if (faults.length > 0) throw new BenchError(faults.join('\n\n'));
  const summary = await refreshSummary(runDir);
  const trials = candidates.sort((a, b) => a.priority - b.priority).slice(0, flags.limit ?? LISTED);
  const counts = { total: candidates.length, graded };
  // The printed summary already lists the damaged trials.
  if (flags.json || !summary) warnOfDamage(damagedTrials(runDir, run));
  if (flags.json) printJson({ run_dir: runDir, ...counts, trials });
  else stdout.print(paragraphs(candidatesView(trials, counts, stdout.colors), figuresOf(summary)));
  return EXIT.ok;
}

/** Rewrites `summary.json`. A run in progress has none yet, and will include the audits when it writes one. */
async function refreshSummary(runDir: string): Promise<Summary | undefined> {
  if (!existsSync(join(runDir, 'summary.json'))) return undefined;
  try {
    return await withRunLock(runDir, () => finalizeRun(runDir));
  } catch (error) {
    warn(`summary.json is not up to date: ${messageOf(error)}`);
    return undefined;
  }
}

function figuresOf(summary: Summary | undefined): string[] {
  return summary ? summaryView(summary, [], stdout.colors) : [];
}

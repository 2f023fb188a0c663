import { join } from 'node:path';
import { type Hop, readJudged, readResult, standingOf, type TrialResult, validityOf } from '@bench/core/records';
import type { Converted } from '../../conversion/conversion.js';
import { serialize } from './format.js';
import { type AgentRun, trajectoryOf } from './trajectory.js';

const FILE = 'trajectory.json';

const fileOf = ({ hop }: Hop): string => `healing/${hop}/${FILE}`;

/** The first attempt's trajectory. Each hop of healing is another agent with its own costs, and has its own file. */
export async function convertTrial(runId: string, trialDir: string): Promise<Converted> {
  const result = readResult(trialDir);
  const path = `${result.task_id}/${result.arm}/${result.trial}`;
  const first = firstAttempt(runId, trialDir, result);
  const files = { [`${path}/${FILE}`]: { text: serialize(await trajectoryOf(first)) } };
  for (const hop of result.healing?.hops ?? [])
    files[`${path}/${fileOf(hop)}`] = { text: serialize(await trajectoryOf(hopOf(first, hop))) };
  return { path, source: trialDir, files, notes: [] };
}

function verdictOf({ outcome, stop_reason, error, score, evaluations }: TrialResult | Hop): object {
  return { outcome, stop_reason, error, score, evaluations };
}

function firstAttempt(run_id: string, dir: string, result: TrialResult): AgentRun {
  const { trial_id, task_id, suite, arm, trial, mock, started_at, finished_at, metrics, healing } = result;
  const { harness, harness_version, model, requested_model, variant } = result.provenance;
  const judged = readJudged(dir, result);
  return {
    dir,
    metrics,
    session_id: trial_id,
    trajectory_id: trial_id,
    agent: { name: harness, version: harness_version ?? 'unknown', model_name: model ?? requested_model ?? undefined },
    extra: {
      ...{
        run_id,
        task_id,
        suite,
        arm,
        trial,
        mock,
        replay_of: result.replay?.run_id,
        variant,
        started_at,
        finished_at,
      },
      ...verdictOf(result),
      validity: validityOf(judged),
      standing: standingOf(judged),
      healing: healing && { status: healing.status, trajectories: healing.hops.map(fileOf) },
    },
  };
}

function hopOf(first: AgentRun, hop: Hop): AgentRun {
  const { harness: name, model, requested_model, metrics, kind, policy } = hop;
  const version = name === first.agent.name ? first.agent.version : 'unknown';
  return {
    dir: join(first.dir, 'healing', String(hop.hop)),
    metrics,
    session_id: first.session_id,
    trajectory_id: `${first.trajectory_id}/hop-${hop.hop}`,
    agent: { name, version, model_name: model ?? requested_model ?? undefined },
    extra: { hop: hop.hop, kind, mock: first.extra?.mock, ...verdictOf(hop), validity: policy?.validity ?? null },
  };
}

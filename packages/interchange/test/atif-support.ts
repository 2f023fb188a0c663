import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project, ROOT } from '../../../test/support/project.js';
import { readResult } from '../../core/src/records/store/store.js';
import type { Trajectory } from '../src/export/atif/format.js';

const LOAD = `
import json, pathlib, sys
from harbor.models.trajectories import Trajectory
out = pathlib.Path(sys.argv[1])
print(json.dumps({
    str(file.parent.relative_to(out)): Trajectory.model_validate_json(file.read_bytes(), strict=True).to_json_dict()
    for file in out.rglob("trajectory.json")
}))`;

export async function run(files, args = []) {
  const { stdout, stderr } = await bench(['run', '--trials', '1', '--json', ...args], { cwd: project(files) });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).run_dir;
}

/** The trajectories by folder, as Harbor's own model reads them. Each one's totals are checked against result.json. */
export async function exported(runDir) {
  const out = project();
  const { stdout, stderr, exitCode } = await bench(['export', 'atif', runDir, '--out', out, '--json'], { cwd: out });
  expect(stdout, stderr).not.toBe('');
  const loaded = JSON.parse((await execa(join(ROOT, '.tools/bin/harbor-python'), ['-c', LOAD, out])).stdout);
  for (const [path, { schema_version, final_metrics: totals }] of Object.entries<Trajectory>(loaded)) {
    const [trial, hop] = path.split('/healing/');
    const result = readResult(join(runDir, 'trials', trial));
    const { tokens, cost_usd } = (hop ? result.healing.hops[Number(hop) - 1] : result).metrics;
    expect(schema_version).toBe('ATIF-v1.7');
    const { total_prompt_tokens, total_completion_tokens, total_cached_tokens, total_cost_usd } = totals;
    expect([total_prompt_tokens, total_completion_tokens, total_cached_tokens, total_cost_usd], path).toEqual([
      tokens ? tokens.total - tokens.output - tokens.reasoning : undefined,
      tokens ? tokens.output + tokens.reasoning : undefined,
      tokens?.cache_read,
      cost_usd ?? undefined,
    ]);
  }
  return { trajectories: loaded, skipped: JSON.parse(stdout).skipped, exitCode };
}

import { containerOf, type Plan, type ResolvedTask } from '@bench/core/plan';
import { BenchError } from '@bench/core/system';
import { stringify } from 'smol-toml';
import type { Conversion, Converted, FileContent } from '../../conversion/conversion.js';
import { withoutCanary } from '../../conversion/harbor-layout.js';
import { environmentOf, unfilledIn } from './environment.js';
import { gradingOf } from './grading.js';
import { networkOf } from './network.js';
import { settingsOf } from './settings.js';
import { solutionOf } from './solution.js';

/** A Harbor task for each task under each arm. `out` is where they will be written, and is never copied. */
export function exportHarbor({ tasks, arms }: Pick<Plan, 'tasks' | 'arms'>, out: string): Conversion {
  const { converted, skipped }: Conversion = { converted: [], skipped: [] };
  for (const task of tasks) {
    try {
      converted.push(convertTask(task, arms.length > 1 ? `${task.id}--${task.arm}` : task.id, out));
    } catch (error) {
      if (!(error instanceof BenchError)) throw error;
      skipped.push({ source: task.file ?? task.dir, reason: `${task.id}: ${error.message}` });
    }
  }
  return { converted, skipped };
}

/** Refuses a task that needs something the export cannot carry, since the agent would be given a different task. */
function refuseUnexportable(task: ResolvedTask): void {
  const unfilled = unfilledIn(task.workspace.files, ['workspace_path']);
  const needs = [
    task.prepare && 'its prepare command',
    task.setup && 'its setup hook',
    task.server && 'its server',
    task.arm_files && "its arm's files",
    task.mcp_servers && 'its MCP servers',
    task.follow_ups && 'its follow-ups',
    task.user && 'its simulated user',
    task.workspace.git && 'its git workspace',
    containerOf(task.sandbox)?.from_image && 'the starting files in its image (from_image)',
    containerOf(task.sandbox)?.build && 'an image that bench builds (sandbox.build)',
    unfilled.length > 0 && `${unfilled.join(', ')} in workspace.files`,
  ].filter(Boolean);
  if (needs.length > 0) throw new BenchError(`the export cannot carry ${needs.join(', or ')}`);
}

function convertTask(task: ResolvedTask, name: string, out: string): Converted {
  refuseUnexportable(task);
  const environment = environmentOf(task);
  const grading = gradingOf(task, out);
  const settings = settingsOf(task);
  const network = networkOf(task);
  const notes = [...grading.notes, ...network.notes, ...settings.notes];
  if (withoutCanary(task.prompt).trim() !== task.prompt.trim()) {
    notes.push({ message: "the prompt's first line, which Harbor drops as a canary", grading: false });
  }
  const config = {
    schema_version: '1.4',
    task: { name: `bench/${name.replace(/\.\.+/g, '.')}`, description: task.description, keywords: task.tags },
    metadata: { bench: { ...settings.kept, network: network.kept } },
    agent: { timeout_sec: task.limits.timeout_seconds, ...network.policy },
    verifier: { ...grading.table, ...network.policy },
    environment: environment.table,
  };
  const header = notes.map(
    ({ message, grading }) =>
      `# ${grading ? 'GRADING DIFFERS' : 'Not carried over'}: ${message.replace(/[\s\p{Cc}]+/gu, ' ')}\n`,
  );
  const files: Record<string, FileContent> = {
    'task.toml': { text: `${header.join('')}${stringify(config).trimEnd()}\n` },
    'instruction.md': { text: task.prompt },
    ...environment.files,
    ...grading.files,
    ...solutionOf(task, out),
  };
  const placed = Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]);
  return { path: name, source: task.file ?? task.dir, files: Object.fromEntries(placed), notes };
}

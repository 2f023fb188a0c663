import { relative } from 'node:path';
import type { TestStatus } from '../../src/builtin/evaluators/command/tests/protocol.js';
import { begin, pathOf, probeFile, report, scratchFiles } from './report.js';

interface Task {
  name: string;
  tasks?: Task[];
  fails?: boolean;
  result?: { state: string; errors?: unknown[] };
}

interface Project {
  config: { root: string; dir?: string; exclude: string[]; setupFiles: string[]; browser?: { enabled?: boolean } };
  vite?: Server;
  /** Until Vitest 3. */
  server?: Server;
}

interface Server {
  config: { server: { fs: { allow: string[] } } };
}

type File = Task & { filepath: string };

const escaped = (path: string): string => path.replace(/[\\*?()[\]{}!+@|]/g, '\\$&');

function statusOf({ result, fails }: Task): TestStatus {
  if (result?.state === 'pass') return fails ? 'xfailed' : 'passed';
  return result?.state === 'fail' ? 'failed' : 'skipped';
}

function reportTasks(file: string, { tasks = [] }: Task, above: string[]): void {
  for (const task of tasks) {
    const names = [...above, task.name];
    // A suite counts only for an error of its own, as from a hook.
    if (!task.tasks || task.result?.errors?.length) report({ type: 'test', file, names, status: statusOf(task) });
    reportTasks(file, task, names);
  }
}

export default class Reporter {
  private hasEnded = false;

  onInit({ projects }: { projects: Project[] }): void {
    begin('Vitest');
    const setup = probeFile('vitest-setup.mjs');
    for (const project of projects) {
      const { config } = project;
      const scratch = scratchFiles().map((file) => escaped(relative(config.dir ?? config.root, file)));
      config.exclude = [...config.exclude, ...scratch];
      // A browser cannot load the setup file.
      if (config.browser?.enabled) continue;
      config.setupFiles.push(setup);
      (project.vite ?? project.server)?.config.server.fs.allow.push(setup);
    }
  }

  onTestRunEnd(modules: { task: File }[]): void {
    this.onFinished(modules.map(({ task }) => task));
  }

  /** Until Vitest 4. */
  onFinished(files: File[] = []): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    for (const task of files) {
      const file = pathOf(task.filepath);
      // A file that has no result, or is still running, has lost its Vitest worker.
      const isCutShort = task.result === undefined || ['run', 'queued'].includes(task.result.state);
      if (task.result?.errors?.length) report({ type: 'unloaded', unit: file });
      else if (isCutShort && !task.tasks?.length) report({ type: 'begun', unit: file });
      reportTasks(file, task, []);
    }
    report({ type: 'ended', unit: 'Vitest' });
  }
}

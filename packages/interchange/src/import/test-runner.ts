import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BenchError, messageOf, sha256, systemCode } from '@bench/core/system';

/** Packages that grade many tasks. They are installed beside those tasks, where no agent sees them. */
export interface TestRunner {
  /** Under the output folder. */
  folder: string;
  /** The module that a grader loads, relative to a task's folder. A sandbox shows it only to the command naming it. */
  entry: string;
  dependencies: Record<string, string>;
}

/** Where a grader writes its JUnit XML, in the workspace. */
export const REPORT = '.bench-report.xml';

const INSTALL = ['install', '--ignore-scripts', '--include=dev'];
const LINES_SHOWN = 8;

export function testRunner(name: string, module: string, dependencies: Record<string, string>): TestRunner {
  // Named for its contents, so that a later import never changes how an earlier one's tasks are graded.
  const folder = `.runners/${name}-${sha256(JSON.stringify(dependencies)).slice(0, 8)}`;
  return { folder, entry: `../${folder}/node_modules/${module}`, dependencies };
}

/** Code for a setup hook that checks for the runner. Otherwise a missing one would fail a trial that was paid for. */
export function runnerCheck({ folder, entry }: TestRunner): string {
  return `  if (!existsSync(join(taskDir, '${entry}'))) {
    throw new Error(\`the test runner is missing: run "npm ${INSTALL.join(' ')}" in \${join(taskDir, '../${folder}')}\`);
  }`;
}

export async function installRunners(out: string, runners: readonly TestRunner[]): Promise<void> {
  for (const { folder, dependencies } of new Map(runners.map((runner) => [runner.folder, runner])).values()) {
    const dir = join(out, folder);
    // npm writes this last.
    if (existsSync(join(dir, 'node_modules/.package-lock.json'))) continue;
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, 'package.json'), `${JSON.stringify({ private: true, dependencies }, null, 2)}\n`);
    writeFileSync(join(dir, '.gitignore'), 'node_modules/\n');
    await npmInstall(dir);
  }
}

/** Runs no package's scripts, since this is outside any sandbox. */
export async function npmInstall(dir: string): Promise<void> {
  // Without a prefix, npm would install into a project that has this folder among its workspaces.
  const args = [...INSTALL, '--prefix', '.', '--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=error'];
  try {
    await promisify(execFile)('npm', args, { cwd: dir });
  } catch (cause) {
    const said = messageOf(cause)
      .trim()
      .split('\n')
      .slice(1, LINES_SHOWN + 1);
    const reason = systemCode(cause) === 'ENOENT' ? ['npm is not on PATH'] : said;
    throw new BenchError(
      [
        `The tasks were written, but cannot run yet: npm could not install the packages of ${dir}`,
        ...reason.map((line) => `  ${line}`),
        'Put that right, and import again with --force.',
      ].join('\n'),
      { cause },
    );
  }
}

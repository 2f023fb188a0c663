import type { CellVerdict } from '@bench/conformance';
import type { Project } from '@bench/core/plan';
import type { Harness } from '@bench/core/spi';
import { messageOf } from '@bench/core/system';
import { sandboxObstacle } from '@bench/core/trial';
import type { OutputFlags } from '../../flags/flags.js';
import { type Diagnosis, diagnose, projectOptions } from '../../project/diagnosis.js';
import { openProject } from '../../project/project.js';
import { harnessesNamed, loadRegistry } from '../../project/registry.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine } from '../../terminal/format.js';
import { interruptible } from '../../terminal/interrupt.js';
import { printJson, stderr, stdout, warn } from '../../terminal/output.js';
import { doctorView } from './view.js';

export async function action(names: string[], flags: OutputFlags & { verify?: boolean }): Promise<number> {
  const project = openProject();
  const harnesses = harnessesNamed(await loadRegistry(project), names);
  const diagnosed = await Promise.all(
    harnesses.map(async (harness) => ({ harness, diagnosis: await diagnose(project, harness) })),
  );
  const diagnoses = diagnosed.map(({ diagnosis }) => diagnosis);
  let exitCode: number = EXIT.ok;
  if (names.length > 0 && diagnoses.some(({ status }) => status === 'missing')) exitCode = EXIT.broken;
  if (flags.verify) {
    const verdict = await interruptible((signal) => verifyAll(project, diagnosed, names.length > 0, signal));
    exitCode = Math.max(exitCode, verdict);
  }
  const obstacle = await sandboxObstacle(project.env);
  if (flags.json) printJson({ harnesses: diagnoses, sandbox: { works: !obstacle, ...obstacle } });
  else stdout.print(doctorView(diagnoses, obstacle, stdout.colors));
  return exitCode;
}

/** Fills in the cells of each harness that is installed, and gives the exit code. */
async function verifyAll(
  project: Project,
  diagnosed: readonly { harness: Harness; diagnosis: Diagnosis }[],
  named: boolean,
  signal: AbortSignal,
): Promise<number> {
  let broken = false;
  for (const { harness, diagnosis } of diagnosed) {
    if (diagnosis.status !== 'installed') {
      broken ||= named;
      continue;
    }
    stderr.print([`Verifying ${oneLine(harness.name)} against the scripted model`]);
    try {
      diagnosis.cells = await verify(project, harness, signal);
    } catch (error) {
      if (signal.aborted) return EXIT.interrupted;
      warn(`${harness.name} cannot be verified: ${messageOf(error)}`);
      broken = true;
    }
  }
  const cells = diagnosed.flatMap(({ diagnosis }) => diagnosis.cells ?? []);
  if (cells.length === 0) warn('no harness was verified');
  if (broken || cells.length === 0) return EXIT.broken;
  return cells.some(({ status }) => status === 'failed') ? EXIT.taskFailed : EXIT.ok;
}

async function verify(project: Project, harness: Harness, signal: AbortSignal): Promise<CellVerdict[]> {
  const { verifyContract } = await import('@bench/conformance');
  return verifyContract(
    { name: harness.name, spiVersion: 1, harnesses: [harness] },
    {
      options: projectOptions(project, harness),
      env: project.env,
      workspacesDir: project.settings.workspaces_dir,
      signal,
    },
  );
}

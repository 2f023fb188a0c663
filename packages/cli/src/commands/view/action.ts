import { once } from 'node:events';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isFinished } from '@bench/core/records';
import { BenchError } from '@bench/core/system';
import { startViewer } from '@bench/viewer';
import { openProject } from '../../project/project.js';
import { isRunDir } from '../../project/stored-results.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { shortPath } from '../../terminal/format.js';
import { interruptible } from '../../terminal/interrupt.js';
import { keepNames, stderr, stdout } from '../../terminal/output.js';
import type { ViewFlags } from './flags.js';

export async function action(path: string | undefined, flags: ViewFlags): Promise<number> {
  const { settings } = openProject();
  const usual = flags.resultsDir ? resolve(flags.resultsDir) : settings.results_dir;
  const { resultsDir, run, address = '' }: Place = path ? placeOf(path, usual) : { resultsDir: usual };
  const viewer = await startViewer({ resultsDir, historyDir: settings.history.dir, port: flags.port, firstRun: run });
  await interruptible(async (signal) => {
    keepNames([viewer.url + address]);
    stderr.print([`Showing ${shortPath(resultsDir)}. Open this address, and press Ctrl-C when you are done:`]);
    stdout.print([viewer.url + address]);
    await once(signal, 'abort');
  });
  await viewer.close();
  return EXIT.ok;
}

/** The results folder and the run that hold a path, and the address of the path in the viewer. */
interface Place {
  resultsDir: string;
  run?: string;
  address?: string;
}

function placeOf(path: string, usual: string): Place {
  const found = [resolve(path), resolve(usual, path)].find((dir) => existsSync(dir) && statSync(dir).isDirectory());
  if (!found)
    throw new BenchError(`${path} is not a folder, nor the id of a run in ${shortPath(usual)}. bench runs lists them.`);
  const dir = realpathSync(found);
  const runDir = [dir, join(dir, '../../../..')].find(isRunDir);
  if (!runDir && isFinished(dir))
    throw new BenchError(`${path} is a trial, but not one of a run's. bench show --transcript prints it.`);
  if (!runDir) return { resultsDir: dir };
  const run = basename(runDir);
  const query = new URLSearchParams({
    run,
    ...(runDir !== dir && { trial: join(run, relative(join(runDir, 'trials'), dir)) }),
  });
  return { resultsDir: dirname(runDir), run, address: `#${String(query).replaceAll('%2F', '/')}` };
}

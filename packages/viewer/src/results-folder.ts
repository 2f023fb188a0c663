import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { auditFileOf, type RowReader } from '@bench/core/records';
import { orUndefined } from '@bench/core/system';
import { readShownRow, type ShownRow } from '@bench/html-report';
import { Refusal } from './refusal.js';

/** Rows of this many trials stay in memory. */
const ROWS_KEPT = 50_000;

const TRIAL_ID = /^([^/]+)\/([^/]+\/[^/]+\/\d+(?:\/healing\/\d+)?)$/;

const statOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/**
 * Every path that the viewer reads comes from here. Results may have been downloaded, so neither a name in a request nor
 * a name or a link in the folder may lead out of it.
 */
export class ResultsFolder {
  private readonly rows = new Map<string, { stamp: string; stored: ReturnType<RowReader<ShownRow>> }>();

  constructor(private readonly given: string) {}

  /** It may come to exist only after the viewer has started. */
  get root(): string {
    return orUndefined(() => realpathSync.native(this.given)) ?? this.given;
  }

  runDir(name: string): string {
    const dir = name.includes('/') ? undefined : this.checked(join(this.root, name));
    if (!dir || !statOf(join(dir, 'run.json')))
      throw new Refusal(404, `There is no run ${name} in the results folder.`);
    return dir;
  }

  /** Undefined while the trial has not begun. */
  trialDir(id: string): string | undefined {
    const [, run, rest] = TRIAL_ID.exec(id) ?? [];
    if (!run || !rest) throw new Refusal(404, `${id} is not a trial. One is named RUN/TASK/ARM/N.`);
    return this.checked(join(this.runDir(run), 'trials', rest));
  }

  /** A reader for one pass over a run. It reads a result again only when that, or its audit, has changed. */
  reader(): RowReader<ShownRow> {
    const { root } = this;
    let cell = { dir: '', isInside: false };
    if (this.rows.size > ROWS_KEPT) this.rows.clear();
    return (trialDir, key) => {
      const file = `${trialDir}/result.json`;
      const result = statOf(file);
      if (!result) return undefined;
      const dir = dirname(trialDir);
      if (dir !== cell.dir) cell = { dir, isInside: isWithin(root, dir) };
      const audit = statOf(auditFileOf(trialDir));
      if (!cell.isInside || !statOf(trialDir)?.isDirectory() || !result.isFile() || audit?.isFile() === false)
        return { ...key, file, problem: `${file} is reached by a link, or is outside the results folder` };
      const stamp = `${result.ino} ${result.ctimeMs} ${result.size} ${audit?.ctimeMs}`;
      const known = this.rows.get(trialDir);
      if (known?.stamp === stamp) return known.stored;
      const stored = readShownRow(trialDir, key);
      this.rows.set(trialDir, { stamp, stored });
      return stored;
    };
  }

  /** A folder within the results that holds only plain files and folders. Undefined when there is none. */
  private checked(dir: string): string | undefined {
    if (!statOf(dir)) return undefined;
    const isPlain = () => readdirSync(dir, { withFileTypes: true }).every((one) => one.isFile() || one.isDirectory());
    if (isWithin(this.root, dir) && orUndefined(isPlain)) return dir;
    throw new Refusal(403, 'The viewer follows no link, and reads nothing outside the results folder.');
  }
}

function isWithin(root: string, path: string): boolean {
  return orUndefined(() => realpathSync.native(path))?.startsWith(join(root, sep)) ?? false;
}

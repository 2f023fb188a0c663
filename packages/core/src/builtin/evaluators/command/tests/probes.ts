import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { CommandOptions } from '../../../../spec/spi/evaluator.js';
import { tryParseJson } from '../../../../system/data/json.js';
import { cargoRecords } from './cargo.js';
import { goRecords } from './go.js';
import { junitRecords } from './junit.js';
import { probeTexts } from './probe-texts.js';
import { type ProbeRecord, type ProbeSettings, recordSchema } from './protocol.js';

const MAX_RECORD_BYTES = 256 * 2 ** 20;

/** The programs that `launch.sh` puts a shim in front of. */
const SHIMMED = 'node go cargo python python3 pytest coverage uv poetry pipenv pdm hatch'.split(' ');

/** Each skips the lines that it cannot parse: plain output, or a line that was cut short by a kill. */
const READERS: Record<string, (text: string) => ProbeRecord[]> = {
  '.jsonl': (text) => text.split('\n').flatMap((line) => recordSchema.safeParse(tryParseJson(line)).data ?? []),
  '.go': (text) => goRecords(text.split('\n').map(tryParseJson)),
  '.cargo': cargoRecords,
};

/**
 * Writes the probes into an empty folder.
 * @returns what to run a command with, so that each test runner which it starts reports to that folder
 */
export function installProbes(
  dir: string,
  settings: ProbeSettings,
  hasJunit: boolean,
): Pick<CommandOptions, 'through' | 'env'> {
  const { 'launch.sh': launch = '', 'shim.sh': shim = '', ...texts } = probeTexts();
  const files = {
    ...texts,
    ...Object.fromEntries(SHIMMED.map((name) => [`shims/${name}/${name}`, shim])),
    'settings.json': JSON.stringify(settings),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text, { mode: 0o755 });
  }
  mkdirSync(join(dir, 'records'));
  return {
    through: ['/bin/sh', '-c', launch, 'sh'],
    env: { BENCH_PROBE_DIR: dir, BENCH_PROBE_PROGRAMS: SHIMMED.join(' '), ...(hasJunit && { BENCH_PROBE_JUNIT: '1' }) },
  };
}

/** The records of each test process, oldest first. If no probe reported, `cases` has pytest's JUnit results. */
export async function readProbes(dir: string): Promise<{ probed: ProbeRecord[][]; cases: ProbeRecord[] }> {
  const folder = join(dir, 'records');
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return { probed: [], cases: [] };
  const files = readdirSync(folder)
    .map((name) => ({ path: join(folder, name), stats: lstatSync(join(folder, name)) }))
    .filter(({ stats }) => stats.isFile());
  if (files.reduce((sum, { stats }) => sum + stats.size, 0) > MAX_RECORD_BYTES) {
    throw new Error(`its tests printed more than ${MAX_RECORD_BYTES / 2 ** 20} MiB`);
  }
  const probed = files
    .sort((one, other) => one.stats.mtimeMs - other.stats.mtimeMs)
    .flatMap(({ path }) => {
      const read = READERS[extname(path)];
      return read ? [read(readFileSync(path, 'utf8'))] : [];
    });
  const junit = probed.length === 0 && files.find(({ path }) => extname(path) === '.junit');
  return { probed, cases: junit ? await junitRecords(readFileSync(junit.path, 'utf8'), "pytest's report") : [] };
}

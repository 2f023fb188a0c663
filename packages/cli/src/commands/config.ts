import { leafPaths, loadProject, type Origin, type Project, valueAt } from '@bench/core/internal';
import { EXIT } from '../exit-codes.js';
import type { OutputFlags } from '../flags.js';
import { settingValue, shortPath } from '../terminal/format.js';
import { paragraphs, printJson, stdout } from '../terminal/output.js';
import { table } from '../terminal/table.js';
import { oneLine } from '../terminal/text.js';

const MASK = '********';
const KEY_VARIABLE = /(^|_)(KEY|TOKEN|SECRET|PASSWORD)$/i;
/** A shorter value, such as `1`, would mask parts of unrelated settings. */
const SHORTEST_SECRET = 8;

interface Setting {
  key: string;
  value: unknown;
  origin: Origin;
}

export function action({ json }: OutputFlags): number {
  const project = loadProject({ cwd: process.cwd(), env: process.env });
  const variables = variablesOf(project);
  const secrets = variables
    .filter(({ name }) => KEY_VARIABLE.test(name) || !name.startsWith('BENCH_'))
    .flatMap(({ name }) => [project.env[name] ?? '', project.envFile[name] ?? ''])
    .filter((value) => value.length >= SHORTEST_SECRET);
  const settings = settingsOf(project).map((setting) => ({ ...setting, value: masked(setting.value, secrets) }));

  if (json) {
    printJson({ file: project.file ?? null, dir: project.dir, settings, variables });
    return EXIT.ok;
  }
  const { bold, dim } = stdout.colors;
  const settingRows = settings.map(({ key, value, origin }) => [
    oneLine(key),
    settingValue(value),
    dim(placeOf(origin)),
  ]);
  const variableRows = variables.map(({ name, value, source }) => [oneLine(name), value, dim(source)]);
  stdout.print(
    paragraphs(
      [
        bold(project.file ? `Settings of ${shortPath(project.file)}` : 'Settings (no bench.yaml was found)'),
        ...table(settingRows, { indent: 2 }),
      ],
      variables.length > 0 ? [bold('Variables'), ...table(variableRows, { indent: 2 })] : [],
    ),
  );
  return EXIT.ok;
}

function settingsOf({ settings, defaults, settingOrigins }: Project): Setting[] {
  const own = leafPaths({ ...settings }).map((path) => ({
    key: path.join('.'),
    value: valueAt(settings, path),
    origin: settingOrigins[path[0] ?? ''] ?? { layer: 'default' },
  }));
  const layered = defaults.flatMap(({ name, values, harness, file, lineOf }) =>
    leafPaths(values).map((path) => ({
      key: ['defaults', ...(harness ? path.toSpliced(1, 0, 'by_harness', harness) : path)].join('.'),
      value: valueAt(values, path),
      origin: { layer: name, file, line: lineOf?.(path) },
    })),
  );
  // A later layer replaces an earlier one's value.
  return [...new Map([...own, ...layered].map((setting) => [setting.key, setting])).values()];
}

/** All that `.env` sets, and the host's variables that are named like keys. */
function variablesOf({ env, envFile }: Project) {
  return Object.keys(env)
    .filter((name) => name in envFile || KEY_VARIABLE.test(name))
    .sort()
    .map((name) => ({
      name,
      value: env[name] ? MASK : '',
      source: env[name] === envFile[name] ? '.env' : 'environment',
    }));
}

function masked(value: unknown, secrets: readonly string[]): unknown {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  const mask = (text: string) => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return JSON.parse(JSON.stringify(value, (_, item) => (typeof item === 'string' ? mask(item) : item)));
}

function placeOf({ layer, file, line }: Origin): string {
  return file && line ? `${shortPath(file)}:${line}` : oneLine(layer);
}

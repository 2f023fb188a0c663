import type { Origin, Project } from '@bench/core/plan';
import { isKeyName, Redactor, secretVariables } from '@bench/core/records';
import { leafPaths, valueAt } from '@bench/core/system';
import type { OutputFlags } from '../../flags/flags.js';
import { openProject } from '../../project/project.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { oneLine, settingValue, shortPath, table } from '../../terminal/format.js';
import { paragraphs, printJson, stdout } from '../../terminal/output.js';

const MASK = '********';

interface Setting {
  key: string;
  value: unknown;
  origin: Origin;
}

export function action({ json }: OutputFlags): number {
  const project = openProject();
  const variables = variablesOf(project);
  const ownVariables = Object.keys(project.envFile).filter((name) => !name.startsWith('BENCH_'));
  const judgeKey = project.settings.judge?.endpoint?.api_key_env;
  const secret = judgeKey ? [...ownVariables, judgeKey] : ownVariables;
  const redactor = new Redactor([project.env, project.envFile].flatMap((env) => secretVariables(env, secret)));
  // Redacts before long values are shortened, since a secret that was cut would no longer be recognised.
  const settings = settingsOf(project).map((setting) => ({ ...setting, value: redactor.data(setting.value) }));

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
    .filter((name) => name in envFile || isKeyName(name))
    .filter((name) => !isStrayLine(name, env[name]))
    .sort()
    .map((name) => ({
      name,
      value: env[name] ? MASK : '',
      source: env[name] === envFile[name] ? '.env' : 'environment',
    }));
}

/** A base64 line that ends in `=`, as in a key pasted without quotes, is parsed as a variable with no value. */
function isStrayLine(name: string, value = ''): boolean {
  return /^=*$/.test(value) && name !== name.toUpperCase();
}

function placeOf({ layer, file, line }: Origin): string {
  return file && line ? `${shortPath(file)}:${line}` : oneLine(layer);
}

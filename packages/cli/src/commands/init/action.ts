import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createRegistry } from '@bench/core/plan';
import { BenchError, inspectProgram } from '@bench/core/system';
import { quote } from 'shlex';
import type { OutputFlags } from '../../flags/flags.js';
import { builtInPlugins } from '../../project/plugins.js';
import { EXIT } from '../../terminal/exit-codes.js';
import { shortPath, table } from '../../terminal/format.js';
import { paragraphs, printJson, stdout, warn } from '../../terminal/output.js';
import { IGNORED, starterFiles } from './starter.js';

export async function action(folder: string, { json }: OutputFlags): Promise<number> {
  const dir = resolve(folder);
  const harness = await installedAgent(dir);
  const files = starterFiles(harness);
  const exists = (name: string) => lstatSync(join(dir, name), { throwIfNoEntry: false }) !== undefined;

  const taken = [...Object.keys(files), 'bench.yml'].filter(exists).map((name) => `  ${shortPath(join(dir, name))}`);
  if (taken.length > 0) {
    throw new BenchError(
      ['Nothing was written, since these exist already:', ...taken, 'Name another folder: bench init DIR'].join('\n'),
    );
  }
  if (exists('.gitignore')) warn(`.gitignore was left as it is; make sure that it lists ${IGNORED.join(' and ')}`);
  else files['.gitignore'] = `${IGNORED.join('\n')}\n`;

  for (const name of Object.keys(files)) mkdirSync(dirname(join(dir, name)), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content, { flag: 'wx' });

  if (json) printJson({ dir, harness: harness ?? 'command', files: Object.keys(files) });
  else stdout.print(initView(dir, harness, Object.keys(files)));
  return EXIT.ok;
}

/** The first harness that is installed, takes no option, and can be driven by the scripted model. */
async function installedAgent(taskDir: string): Promise<string | undefined> {
  for (const harness of createRegistry(builtInPlugins).harnesses.values()) {
    const options = harness.options.safeParse({});
    if (!harness.mock || !options.success) continue;
    const program = harness.program({ harness: harness.name, options: options.data }, taskDir);
    if (program && (await inspectProgram(program, process.env)).found) return harness.name;
  }
  return undefined;
}

function initView(dir: string, harness: string | undefined, names: string[]): string[] {
  const { bold, dim } = stdout.colors;
  const agent = harness
    ? `The agent is ${bold(harness)}, which is installed here.`
    : `No agent program was found, so a script stands in for one on the ${bold('command')} harness.`;
  const steps = [
    ...(dir === process.cwd() ? [] : [[`cd ${quote(shortPath(dir))}`]]),
    ['bench run --mock-llm', dim('# no key needed')],
    ...(harness ? [['bench run --model PROVIDER/MODEL', dim("# with the provider's key set, or in .env")]] : []),
  ];
  return paragraphs(
    [bold('Wrote'), ...names.map((name) => `  ${shortPath(join(dir, name))}`)],
    [agent],
    [bold('Next'), ...table(steps, { indent: 2 })],
  );
}

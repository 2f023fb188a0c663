import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { Evaluator, GradingContext } from '../../../spec/spi/evaluator.js';
import { cached } from '../../../system/data/cached.js';
import { statOf } from '../../../system/files/paths.js';
import { verdictOnFiles } from '../findings.js';
import { oneOrMore, workspacePath } from '../params.js';
import { extensionOf, JAVASCRIPT, maySelect, PYTHON, selectFiles } from '../selection.js';
import { type Finding, LINTERS, type LinterName } from './linters.js';
import { copyForLinting } from './project-copy.js';

const LIMIT_SECONDS = 300;

const params = z
  .strictObject({
    files: oneOrMore(workspacePath).optional(),
    severity: z.enum(['error', 'warning']).default('error'),
    linter: z.enum(['ruff', 'biome', 'eslint']).optional(),
    config: z.string().min(1).optional(),
  })
  .refine(({ linter, config }) => linter || !config, { path: ['config'], error: 'needs linter, to say whose it is' });

function isConfigured({ given }: GradingContext, name: LinterName): boolean {
  return given.paths().some((path) => LINTERS[name].configs.test(path));
}

function linterFor(path: string, forScripts: LinterName): LinterName | undefined {
  // An ESLint configuration is never linted: ESLint would run the agent's version as code.
  if (LINTERS.eslint.configs.test(basename(path))) return undefined;
  if (PYTHON.includes(extensionOf(path))) return 'ruff';
  return JAVASCRIPT.includes(extensionOf(path)) ? forScripts : undefined;
}

async function lint(
  context: GradingContext,
  name: LinterName,
  texts: ReadonlyMap<string, string>,
  config: string | undefined,
): Promise<Finding[]> {
  const linter = LINTERS[name];
  const configured = config !== undefined || isConfigured(context, name);
  // ESLint would search on upwards, through folders that the agent could write to.
  if (name === 'eslint' && !configured) throw new Error('ESLint needs config, or an eslint.config.js in the workspace');
  const cwd = await copyForLinting(context, linter, texts);
  if (name === 'biome' && !configured) writeFileSync(join(cwd, 'biome.json'), '{}');
  const report = join(cwd, '../report.json');
  const words = linter.command(report, config && resolve(context.taskDir, config));
  const files = [...texts.keys()].map((path) => `./${path}`);
  const env = { HOME: join(cwd, '..') };
  const result = await context.run([...words, ...files], { cwd, env, timeoutSeconds: LIMIT_SECONDS });
  const linterError = (): Error => {
    const said = context.redact(`${result.stderr}${result.stdout}`).trim().slice(0, 2000);
    return new Error(`${name} ${result.timedOut ? `did not finish in ${LIMIT_SECONDS} s` : 'failed'}: ${said}`);
  };
  if (result.timedOut || (result.exitCode !== 0 && result.exitCode !== 1) || !statOf(report)) throw linterError();
  const findings = linter
    .findings(JSON.parse(readFileSync(report, 'utf8')))
    .map((finding) => ({ ...finding, file: relative(cwd, resolve(cwd, context.hostPath(finding.file))) }))
    .filter(({ file }) => texts.has(file));
  if (result.exitCode === 1 && findings.length === 0) throw linterError();
  return findings;
}

export const lintCheck: Evaluator<z.output<typeof params>> = {
  name: 'lint_check',
  params,
  readOnly: true,
  files: ({ config }) => ({ config }),
  commands: ({ linter, files }) =>
    linter ? { linter: [linter] } : maySelect(files, PYTHON) ? { files: ['ruff'] } : {},
  async evaluate(context, { files, severity, linter, config }) {
    const { paths, unmatched } = selectFiles(context, files);
    const choice = isConfigured(context, 'eslint') && !isConfigured(context, 'biome') ? 'eslint' : 'biome';
    const forScripts = linter && linter !== 'ruff' ? linter : choice;
    const faults = new Map<string, string[]>();
    const work = new Map<LinterName, Map<string, string>>();
    for (const path of paths) {
      const name = linterFor(path, forScripts);
      if (!name || (linter && name !== linter)) continue;
      const text = context.readText(path);
      faults.set(path, text === undefined ? ['is no file of the workspace'] : []);
      if (text !== undefined) cached(work, name, () => new Map<string, string>()).set(path, text);
    }
    for (const [name, texts] of work) {
      for (const { file, line, rule, message, level } of await lint(context, name, texts, config)) {
        if (level === 'ignored') faults.delete(file);
        else if (level === 'error' || severity === 'warning') {
          faults.get(file)?.push(`${message} (${rule}${line ? `, line ${line}` : ''})`);
        }
      }
    }
    return verdictOnFiles({ faults, paths, unmatched });
  },
};

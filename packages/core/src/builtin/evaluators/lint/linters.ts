import { z } from 'zod';

export interface Finding {
  /** Absolute, or relative to where the linter ran. */
  file: string;
  line?: number;
  rule: string;
  message: string;
  /** `ignored`: the configuration leaves the file out. */
  level: 'error' | 'warning' | 'ignored';
}

export interface Linter {
  /** The names of its configuration files. */
  configs: RegExp;
  /** A file to write above the project, so that the linter's upward search for a configuration ends there. */
  fallback?: [name: string, text: string];
  /** Matches a comment that suppresses findings, up to the end of its keyword. */
  suppression: RegExp;
  command(reportFile: string, config: string | undefined): string[];
  findings(report: unknown): Finding[];
}

const ruffReport = z.array(
  z.object({
    filename: z.string(),
    code: z.string().nullable(),
    message: z.string(),
    location: z.object({ row: z.number() }).nullable(),
    severity: z.string().optional(),
  }),
);

const biomeReport = z.object({
  diagnostics: z.array(
    z.object({
      severity: z.string(),
      message: z.string(),
      category: z.string(),
      location: z.object({ path: z.string(), start: z.object({ line: z.number() }).optional() }),
    }),
  ),
});

const eslintReport = z.array(
  z.object({
    filePath: z.string(),
    messages: z.array(
      z.object({
        ruleId: z.string().nullish(),
        severity: z.number(),
        message: z.string(),
        line: z.number().optional(),
      }),
    ),
  }),
);

const ruff: Linter = {
  configs: /^(\.?ruff|pyproject)\.toml$/,
  fallback: ['ruff.toml', ''],
  suppression: /#[^\S\n]*(noqa|ruff|flake8|isort)/gi,
  command: (report, config) => [
    ...['ruff', 'check', '--no-cache', '--no-fix', '--no-fix-only', '--output-format=json', `--output-file=${report}`],
    ...(config ? ['--config', config] : []),
  ],
  findings: (report) =>
    ruffReport.parse(report).map(({ filename, code, message, location, severity }) => ({
      file: filename,
      line: location?.row,
      rule: code ?? 'syntax',
      message,
      // ruff calls every finding an error, pycodestyle's warnings too.
      level: severity === 'warning' || /^W\d/.test(code ?? '') ? 'warning' : 'error',
    })),
};

const biome: Linter = {
  configs: /^\.?biome\.jsonc?$/,
  suppression: /(biome|rome)-ignore/g,
  command: (report, config) => [
    ...['biome', 'lint', '--vcs-enabled=false', '--max-diagnostics=none', `--files-max-size=${2 ** 26}`],
    ...['--reporter=json', `--reporter-file=${report}`],
    ...(config ? ['--config-path', config] : []),
  ],
  findings: (report) =>
    biomeReport.parse(report).diagnostics.flatMap(({ severity, message, category, location }): Finding[] => {
      const level = severity === 'warning' ? 'warning' : 'error';
      if (!['fatal', 'error', 'warning'].includes(severity)) return [];
      return [{ file: location.path, line: location.start?.line, rule: category, message, level }];
    }),
};

const eslint: Linter = {
  configs: /^eslint\.config\.[cm]?[jt]s$/,
  suppression: /\/[/*]\s*(eslint|globals?|exported)\b/g,
  command: (report, config) => [
    ...['eslint', '--format=json', `--output-file=${report}`],
    ...(config ? ['--config', config] : []),
  ],
  findings: (report) =>
    eslintReport.parse(report).flatMap(({ filePath, messages }) =>
      messages.map(({ ruleId, severity, message, line }) => ({
        file: filePath,
        line,
        rule: ruleId ?? 'syntax',
        message,
        level: severity === 2 ? 'error' : !ruleId && message.startsWith('File ignored') ? 'ignored' : 'warning',
      })),
    ),
};

export const LINTERS = { ruff, biome, eslint };

export type LinterName = keyof typeof LINTERS;

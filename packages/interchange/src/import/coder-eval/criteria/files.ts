import { z } from '@bench/core/spi';
import { literally } from '@bench/core/system';
import { Untranslatable } from '../draft/draft.js';
import { END, ignoresCase, patternOf, START } from '../draft/pattern.js';
import { type Check, type Criterion, filePath, rule } from './rule.js';

const texts = z.array(z.string().min(1)).nullish();
const regex = { pattern: z.string(), must_match: z.boolean().default(true), flags: z.int().default(0) };
const regexSchema = z.strictObject(regex);

type Regex = z.output<typeof regexSchema>;

interface Contents {
  path: string;
  includes?: string[] | null;
  excludes?: string[] | null;
  patterns?: Regex[];
}

const exists = (path: string): Check[] => [{ name: 'file_exists', params: { expected_files: [path] } }];

function patternParams(patterns: Regex[]): Record<string, unknown> {
  const ignore = patterns.every(({ pattern, flags }) => ignoresCase(pattern, flags));
  const those = (wanted: boolean): string[] | undefined => {
    const chosen = patterns.filter(({ must_match }) => must_match === wanted);
    return chosen.length > 0 ? chosen.map(({ pattern, flags }) => patternOf(pattern, flags, ignore)) : undefined;
  };
  return { pattern: those(true), not_pattern: those(false), ignore_case: ignore || undefined };
}

/** coder-eval scores each kind of condition apart and takes their mean, so each kind gets an evaluator. */
function contents({ path, includes, excludes, patterns = [] }: Contents, { at, threshold, draft }: Criterion): Check[] {
  const kinds = [
    { size: includes?.length ?? 0, params: { text: includes } },
    { size: excludes?.length ?? 0, params: { not_text: excludes } },
    { size: patterns.length, params: patternParams(patterns) },
  ].filter(({ size }) => size > 0);
  if (kinds.length === 0) return exists(path);
  const forgivesOne = kinds.some(({ size }) => 1 - 1 / (size * kinds.length) >= threshold);
  if (forgivesOne && kinds.length > 1 && threshold > 0) {
    draft.differs(`${at}: each kind of condition must reach ${threshold}, where only their mean had to`);
  }
  return kinds.map(({ params }) => ({
    name: 'file_contains',
    params: { path, ...params },
    threshold: forgivesOne ? threshold : undefined,
    share: 1 / kinds.length,
  }));
}

export const fileExists = rule({ path: filePath }, ({ path }) => exists(path));

export const fileCheck = rule(
  { path: filePath, includes: texts, excludes: texts, patterns: z.array(regexSchema).optional() },
  contents,
);

export const fileMatchesRegex = rule({ path: filePath, ...regex }, ({ path, ...pattern }, criterion) =>
  contents({ path, patterns: [pattern] }, criterion),
);

export const classificationMatch = rule(
  {
    path: filePath,
    expected_label: z.string().trim(),
    allowed_labels: z.array(z.string()),
    case_sensitive: z.boolean().default(false),
  },
  ({ path, expected_label: label, allowed_labels, case_sensitive }) => {
    const fold = (text: string): string => (case_sensitive ? text : text.toLowerCase());
    const isPlaceholder = /^\{\{row\.\w+\}\}$/.test(label);
    if (!isPlaceholder && !allowed_labels.map(fold).includes(fold(label))) {
      throw new Untranslatable(`the label ${label} is not among allowed_labels`);
    }
    const literal = isPlaceholder ? label : literally(label);
    const params = { path, pattern: `${START}\\s*${literal}\\s*${END}`, ignore_case: !case_sensitive };
    return [{ name: 'file_contains', params }];
  },
);

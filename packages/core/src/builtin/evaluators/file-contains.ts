import { z } from 'zod';
import type { Evaluator } from '../../spec/spi/evaluator.js';
import { verdictOn } from './findings.js';
import { oneOrMore, regularExpression, workspacePath } from './params.js';
import { matchesAny } from './time-limit.js';

const texts = oneOrMore(z.string().min(1)).optional();
const patterns = oneOrMore(regularExpression).optional();

const params = z
  .strictObject({
    path: workspacePath,
    text: texts,
    not_text: texts,
    pattern: patterns,
    not_pattern: patterns,
    ignore_case: z.boolean().default(false),
  })
  .refine(
    (given) => given.text ?? given.not_text ?? given.pattern ?? given.not_pattern,
    'needs text, not_text, pattern or not_pattern',
  );

const withUnixLines = (text: string): string => text.replaceAll('\r\n', '\n');

export const fileContains: Evaluator<z.output<typeof params>> = {
  name: 'file_contains',
  params,
  readOnly: true,
  evaluate(context, { path, text = [], not_text = [], pattern = [], not_pattern = [], ignore_case }) {
    const read = context.readText(path);
    if (read === undefined) return { passed: false, details: `${path} is missing` };
    const content = withUnixLines(read);
    const fold = (words: string): string => (ignore_case ? words.toLowerCase() : words);
    const has = (words: string): boolean => fold(content).includes(fold(withUnixLines(words)));
    const matches = (source: string): boolean =>
      matchesAny('pattern', new RegExp(source, ignore_case ? 'im' : 'm'), [content]);
    const faults = [
      ...text.filter((words) => !has(words)).map((words) => `${path} does not contain ${JSON.stringify(words)}`),
      ...not_text.filter(has).map((words) => `${path} contains ${JSON.stringify(words)}`),
      ...pattern.filter((source) => !matches(source)).map((source) => `${path} does not match /${source}/`),
      ...not_pattern.filter(matches).map((source) => `${path} matches /${source}/`),
    ];
    return verdictOn([text, not_text, pattern, not_pattern].flat().length, faults, `${path} is as expected`);
  },
};

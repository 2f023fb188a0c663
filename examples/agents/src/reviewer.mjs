import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

const RULES = [
  { rule: 'eval', pattern: /\beval\(/, advice: 'eval runs its input as code; parse the input instead' },
  { rule: 'loose-equality', pattern: /[^=!]==[^=]|!=[^=]/, advice: '== converts types, so "" equals 0; use ===' },
  {
    rule: 'empty-catch',
    pattern: /catch\s*(\(\w*\))?\s*\{\s*\}/,
    advice: 'the error is lost; handle it or let it rise',
  },
];

/** Reviews files line by line, and answers with its findings. */
export async function review({ files }, workspace) {
  const findings = [];
  for (const file of files) {
    const lines = (await readFile(join(workspace, file), 'utf8')).split('\n');
    for (const [index, text] of lines.entries()) {
      const broken = text.trim().startsWith('//') ? [] : RULES.filter(({ pattern }) => pattern.test(text));
      findings.push(...broken.map(({ rule, advice }) => ({ file, line: index + 1, rule, advice })));
    }
  }
  return { approved: findings.length === 0, findings };
}

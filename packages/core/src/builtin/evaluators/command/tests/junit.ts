import { messageOf } from '../../../../system/errors.js';
import type { ProbeRecord, TestStatus } from './protocol.js';

const childrenOf = (node: unknown): [string, unknown][] =>
  typeof node === 'object' && node !== null ? Object.entries(node) : [];

const attributeOf = (node: unknown, name: string): string =>
  String(childrenOf(node).find(([key]) => key === `@_${name}`)?.[1] ?? '');

/** Reads the test cases and ignores suite totals, since JUnit writers disagree on what those include. */
function casesIn(node: unknown, suite: string): ProbeRecord[] {
  return childrenOf(node).flatMap(([tag, children]) =>
    [children].flat().flatMap((child): ProbeRecord[] => {
      if (tag !== 'testcase') return casesIn(child, attributeOf(child, 'name') || suite);
      const names = [attributeOf(child, 'classname') || suite, attributeOf(child, 'name')];
      return [{ type: 'test', id: names.filter(Boolean).join('.') || 'a test', names, status: statusOf(child) }];
    }),
  );
}

function statusOf(testcase: unknown): TestStatus {
  const children = new Map(childrenOf(testcase));
  // Node reports a failing `todo` test as both skipped and failed.
  if (children.has('skipped'))
    return /xfail|todo/.test(attributeOf(children.get('skipped'), 'type')) ? 'xfailed' : 'skipped';
  return children.has('failure') || children.has('error') ? 'failed' : 'passed';
}

/** @throws when the report is not XML */
export async function junitRecords(text: string, path: string): Promise<ProbeRecord[]> {
  if (!text.trim()) return [];
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    parseTagValue: false,
    processEntities: false,
    attributeValueProcessor: (_name, value) => value.replace(/&(\w+|#\d+);/g, decoded),
  });
  try {
    return casesIn(parser.parse(text.trim(), true), '');
  } catch (cause) {
    throw new Error(`${path} is not XML (${messageOf(cause)})`, { cause });
  }
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Decodes an XML entity. The parser's decoding also expands custom entities, and fails on a long report. */
function decoded(whole: string, name: string): string {
  return name.startsWith('#') ? String.fromCharCode(Number(name.slice(1))) : (ENTITIES[name] ?? whole);
}

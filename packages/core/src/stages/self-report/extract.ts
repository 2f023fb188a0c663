import { parse } from 'yaml';
import { z } from 'zod';
import type { ReportRules } from '../../spec/schema/self-report.js';
import type { SelfReport } from '../../spec/stored/self-report.js';
import { messageOf } from '../../system/errors.js';
import { preview } from '../../system/text/digest.js';
import { fencedBlocks } from './blocks.js';

const MAX_REPORT_KIB = 64;
const STANDARD_FIELDS = ['outcome', 'read_product_source', 'files_read_outside_workspace', 'skills_used', 'blocker'];

/** A report, before it is checked. */
export type Statement = Pick<SelfReport, 'status' | 'problem' | 'fields'>;

const mapping = z.record(z.string(), z.unknown());

export function malformed(problem: string): Statement {
  return { status: 'malformed', problem: preview(problem, 200), fields: null };
}

/** The last YAML block that has a field of a report, so that a configuration quoted after it is passed over. */
export function reportIn(answer: string, rules: ReportRules = {}): Statement | undefined {
  const named = [...(rules.required_fields ?? []), ...Object.keys(rules.success_assertions ?? {})];
  const names = new Set([...STANDARD_FIELDS, ...named.flatMap((name) => [name, ...name.split('.', 1)])]);
  const block = fencedBlocks(answer).findLast(
    ({ language, text }) => ['yaml', 'yml', ''].includes(language) && keysIn(text).some((key) => names.has(key)),
  );
  return block && parseReport(block.text, names);
}

/** Finds keys without a YAML parser, so that a malformed report is still recognized as a report. */
function keysIn(text: string): string[] {
  return text.split(/[\n{,]/).flatMap((part) => {
    const colon = part.indexOf(':');
    return colon < 0 ? [] : part.slice(0, colon).replace(/["']/g, '').trim();
  });
}

function parseReport(text: string, names: ReadonlySet<string>): Statement {
  if (Buffer.byteLength(text) > MAX_REPORT_KIB * 1024) return malformed(`it is larger than ${MAX_REPORT_KIB} KiB`);
  let data: unknown;
  try {
    // By way of JSON, so that what is checked is what is stored.
    data = JSON.parse(JSON.stringify(parse(text, { maxAliasCount: 0, logLevel: 'error', prettyErrors: false })));
  } catch (error) {
    return malformed(`it is not valid YAML: ${messageOf(error)}`);
  }
  const fields = mapping.safeParse(data).data;
  if (!fields) return malformed('it is not a mapping of fields to values');
  // Models often put the whole under one heading, such as `report:`.
  const [only, ...others] = Object.keys(fields);
  const inner = only && others.length === 0 && !names.has(only) ? mapping.safeParse(fields[only]).data : undefined;
  return { status: 'found', problem: null, fields: inner ?? fields };
}

import { messageOf } from '../../errors.js';
import type { GradingContext, Verdict } from '../../spi/evaluator.js';
import { counted } from '../findings.js';
import { findReports } from './reports.js';

type Outcome = 'passed' | 'failed' | 'skipped';

const childrenOf = (node: unknown): [string, unknown][] =>
  typeof node === 'object' && node !== null ? Object.entries(node) : [];

/** By the cases themselves: writers disagree on what a suite's totals include. */
function outcomesIn(node: unknown): Outcome[] {
  return childrenOf(node).flatMap(([name, child]) =>
    name === 'testcase' ? [child].flat().map(outcomeOf) : outcomesIn(child),
  );
}

function outcomeOf(testcase: unknown): Outcome {
  const names = childrenOf(testcase).map(([name]) => name);
  // Node reports a failing `todo` test with both, and exits 0.
  if (names.includes('skipped')) return 'skipped';
  return names.includes('failure') || names.includes('error') ? 'failed' : 'passed';
}

/**
 * No report is a failure, since code that does not compile, or ends the runner, leaves none.
 * @throws when a report is not XML
 */
export async function junitVerdict(context: GradingContext, pattern: string, exitedWell: boolean): Promise<Verdict> {
  const reports = await findReports(context, pattern);
  if (reports.length === 0) return { passed: false, details: `it wrote no ${pattern}` };
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({ processEntities: false, parseTagValue: false });
  const outcomes = reports.flatMap((path) => {
    const text = context.readText(path)?.trim();
    try {
      return text ? outcomesIn(parser.parse(text, true)) : [];
    } catch (cause) {
      throw new Error(`${path} is not XML (${messageOf(cause)})`, { cause });
    }
  });
  const count = (wanted: Outcome): number => outcomes.filter((outcome) => outcome === wanted).length;
  const [passed, failed, skipped] = [count('passed'), count('failed'), count('skipped')];
  if (passed + failed === 0) return { passed: false, details: 'no test ran' };
  if (failed === 0 && !exitedWell) return { passed: false, details: 'the report does not show what failed' };
  const details = `${passed} of ${counted(passed + failed, 'test')} passed${skipped ? `, ${skipped} skipped` : ''}`;
  return { passed: failed === 0, score: passed / (passed + failed), details };
}

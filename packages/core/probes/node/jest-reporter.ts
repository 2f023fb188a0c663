import type { TestStatus } from '../../src/builtin/evaluators/command/tests/protocol.js';
import { begin, pathOf, report } from './report.js';

interface FileResult {
  testFilePath: string;
  testExecError?: unknown;
  testResults: { ancestorTitles: string[]; title: string; status: string; failing?: boolean }[];
}

function statusOf(status: string, failing: boolean | undefined): TestStatus {
  if (status === 'passed') return failing ? 'xfailed' : 'passed';
  return status === 'failed' ? 'failed' : 'skipped';
}

export default class Reporter {
  onRunStart(): void {
    begin('Jest');
  }

  onTestResult(_test: unknown, { testFilePath, testExecError, testResults }: FileResult): void {
    const file = pathOf(testFilePath);
    if (testExecError) report({ type: 'unloaded', unit: file });
    for (const { ancestorTitles, title, status, failing } of testResults) {
      report({ type: 'test', file, names: [...ancestorTitles, title], status: statusOf(status, failing) });
    }
  }

  onRunComplete(): void {
    report({ type: 'ended', unit: 'Jest' });
  }
}

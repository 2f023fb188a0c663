import type { Note } from '../../conversion/conversion.js';
import { Unimportable } from '../source-folder.js';
import type { Row } from './rows.js';

/** SWE-bench's parser took these from the end of pytest's progress lines, such as `PASSED [100%]`. */
const PROGRESS_MARK = /^\[(\d+%\]-*)?$/;

/** Where one of unittest's tests printed no result, SWE-bench's parser put its name before the next test's. */
const EARLIER_TESTS = /^(\w+ \([\w.]+\) \.\.\. )+/;

export interface TestLists {
  fail_to_pass: string[];
  pass_to_pass: string[];
}

/** A row's lists, without what is in them only because they were read from a log. */
export function testListsOf({ FAIL_TO_PASS, PASS_TO_PASS, eval_type }: Row): { lists: TestLists; notes: Note[] } {
  const clean = (ids: string[]): string[] => [
    ...new Set(ids.map((id) => id.replace(EARLIER_TESTS, '')).filter((id) => id && !PROGRESS_MARK.test(id))),
  ];
  const lists = { fail_to_pass: clean(FAIL_TO_PASS), pass_to_pass: clean(PASS_TO_PASS) };
  if (lists.fail_to_pass.length === 0)
    throw new Unimportable('FAIL_TO_PASS names no test, so doing nothing would pass');

  const marks = [...FAIL_TO_PASS, ...PASS_TO_PASS].filter((id) => PROGRESS_MARK.test(id));
  const notes: Note[] = [];
  if (marks.length > 0) notes.push({ message: `the ids ${marks.join(', ')}, which are no tests`, grading: false });
  if (eval_type === 'fail_only') {
    notes.push({ message: 'eval_type is fail_only, but a listed test must be seen to pass', grading: true });
  }
  return { lists, notes };
}

import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, onTestFinished, test } from 'vitest';
import { makeImage, removeImages, run } from '../../../test/support/image.js';
import { project } from '../../../test/support/project.js';
import { shellAgent } from '../../../test/support/trial.js';
import { git } from '../../core/test/repository.js';
import { benchJson } from './harbor-support.js';
import { history, jsonLines } from './swe-bench-support.js';

/** A test runner that needs only a shell. */
const TESTS = `. ./calc.sh; [ "$(add 1 2)" = 3 ] || failure='<failure/>'
echo "<testsuite><testcase classname='calc' name='sum'>$failure</testcase></testsuite>" >junit.xml
`;

test("on a row's image, the agent finds no later commit, and the row's tests replace its own", async () => {
  const base = `localhost/bench-test-${randomUUID()}`;
  const image = `${base}-row`;
  const { clone, row } = history(
    'someone/calc',
    {
      base: { 'calc.sh': 'add() { echo $(($1 - $2)); }\n' },
      tests: { 'tests/sum.sh': TESTS },
      fix: { 'calc.sh': 'add() { echo $(($1 + $2)); }\n' },
    },
    { image, FAIL_TO_PASS: ['calc.sum'] },
  );
  // The fix is in a tag, in the reflog, and in a pack of the kind that `git gc` keeps whole.
  git(clone, 'tag', 'later');
  git(clone, 'gc', '--quiet');
  const [pack] = globSync('.git/objects/pack/*.pack', { cwd: clone, absolute: true });
  writeFileSync(pack.replace(/pack$/, 'promisor'), '');
  const fixed = git(clone, 'rev-parse', 'HEAD:calc.sh');
  git(clone, 'reset', '--hard', row.base_commit);
  makeImage(base, 'sh bash chmod chown cp git grep ln mkdir mv rm'.split(' '));
  onTestFinished(() => removeImages(base));
  const dockerfile = join(project(), 'Dockerfile');
  writeFileSync(dockerfile, `FROM ${base}\nCOPY . /testbed\n`);
  run('podman', 'build', '--quiet', `--tag=${image}`, `--file=${dockerfile}`, clone);

  const eval_script = `cd /testbed\ngit apply - <<'END'\n${row.test_patch}END\nsh tests/sum.sh\n`;
  const agent = shellAgent(`git cat-file -e ${fixed} || git log --all --format=%H
    mkdir tests; echo 'exit 1' >tests/sum.sh; echo 'add() { echo $(($2 + $1)); }' >calc.sh`);
  const cwd = project({
    'bench.yaml': { defaults: { agent } },
    'scripted.jsonl': jsonLines({ ...row, instance_id: 'scripted', eval_script }),
    'plain.jsonl': jsonLines({ ...row, instance_id: 'plain' }),
  });
  await benchJson(cwd, 'import', 'swe-bench', 'scripted.jsonl', '--out', 'tasks');
  await benchJson(cwd, 'import', 'swe-bench', 'plain.jsonl', '--out', 'tasks', '--run', 'sh "$@"');

  const { json, said } = await benchJson(cwd, 'run', 'tasks', '--trials', '1');
  expect(json?.arms[0].counts, said).toMatchObject({ passed: 2 });
  const { answer } = JSON.parse(readFileSync(join(json.run_dir, 'trials/plain/default/1/result.json'), 'utf8'));
  expect(answer.trim()).toBe(row.base_commit);
});

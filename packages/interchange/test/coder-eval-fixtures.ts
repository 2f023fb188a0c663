// biome-ignore-all lint/suspicious/noTemplateCurlyInString: coder-eval's placeholders
// Each task and experiment here loads with the models of coder-eval 0.12.16.
import { Link } from '../../../test/support/project.js';

export const task = (task_id, success_criteria, rest = {}) => ({
  task_id,
  description: 'A fixture',
  initial_prompt: 'Do it.',
  success_criteria: success_criteria.map((criterion) => ({ description: 'A rule', ...criterion })),
  ...rest,
});

const json = (expression, operator, expected) => ({
  type: 'json_check',
  path: 'out',
  assertions: [{ expression, operator, expected }],
});
const regex = (pattern, rest) => ({ type: 'file_matches_regex', path: 'out', pattern, ...rest });
const run = (command, rest) => ({ type: 'run_command', command, ...rest });

/** By name: a criterion, a text of the file `out` that coder-eval passes, and one that it fails. */
export const VERDICTS = {
  contains: [{ type: 'file_contains', path: 'out', includes: ['a', 'b'], excludes: ['x'] }, 'a b', 'a b x'],
  partly: [{ type: 'file_contains', path: 'out', includes: ['a', 'b', 'c'], pass_threshold: 0.6 }, 'a b', 'a'],
  mixed: [
    {
      type: 'file_check',
      path: 'out',
      patterns: [
        { pattern: '[a-c]+x', flags: 2 },
        { pattern: 'todo', must_match: false },
      ],
    },
    'ABX TODO',
    'ABX todo',
  ],
  anchored: [regex('^done$'), 'done\n', 'not\ndone\n'],
  multiline: [regex('^done$', { flags: 8 }), 'not\ndone\nyet', 'not done'],
  dotall: [regex('(?s)(?P<word>a+).(?P=word)\\Z'), 'a\na', 'a\na\n'],
  label: [
    { type: 'classification_match', path: 'out', expected_label: 'c++', allowed_labels: ['c++', 'c'] },
    ' C++\n',
    'c++\nc',
  ],
  quoted: [json('a[0]."b.c"', 'equals', [1]), '{"a":[{"b.c":[1]}]}', '{"a":[{"b.c":[2]}]}'],
  above: [json('n', 'gt', 0), '{"n":0.001}', '{"n":0}'],
  below: [json('n', 'lt', 3), '{"n":2.999}', '{"n":3}'],
  matching: [json('@', 'regex', '(?i)^ok'), '"OK then"', '"not ok"'],
  exits: [run('grep -q good out'), 'good', 'bad'],
  code: [run('grep -q bad out', { expected_exit_code: 1 }), 'good', 'bad'],
  exact: [run('cat out', { expected_stdout: '42' }), '42\n', '421'],
  within: [run('cat out', { expected_stdout: '42', stdout_match: 'contains' }), '421', '24'],
  shaped: [run('cat out', { expected_stdout: '^\\d+$', stdout_match: 'regex' }), '42\n', 'x\n42'],
  scored: [run('cat out', { score_from_stdout: true, pass_threshold: 0.5 }), '0.5\nfine', '0.4'],
  unscored: [run('cat out', { score_from_stdout: true }), '7', 'high'],
};

export const verdictFiles = Object.fromEntries(
  Object.entries(VERDICTS).flatMap(([name, [criterion, right, wrong]]) =>
    Object.entries({ right, wrong }).flatMap(([kind, text]) => [
      [`${name}-${kind}.yaml`, task(`${name}-${kind}`, [criterion], { reference: { directory: `${name}-${kind}` } })],
      [`${name}-${kind}/out`, text],
    ]),
  ),
);

export const SUITE = {
  'tasks/sum.yaml': task(
    'Fix Sum',
    [
      { type: 'file_exists', path: 'sum.txt', weight: 2 },
      run('sh "$TASK_DIR/../shared/same.sh" sum.txt $REFERENCE_DIR/sum.txt'),
      run('test "$(cat lib/a lib/b seeded)" = oldnewseed'),
      { type: 'file_contains', path: 'notes', includes: ['why'], weight: 0 },
    ],
    {
      initial_prompt: undefined,
      initial_prompt_file: 'sum.md',
      tags: ['smoke'],
      agent: { allowed_tools: ['Read', 'Write', 'Skill'], system_prompt_file: 'system.md' },
      run_limits: { max_turns: 5, task_timeout: 90, turn_timeout: 60 },
      sandbox: {
        ignore_patterns: ['!dist'],
        template_sources: [
          { type: 'template_dir', path: '../templates/base', mount_point: 'lib', include_patterns: ['build/*.js'] },
          { type: 'starter_files', files: [{ path: 'lib/b', content: 'new' }] },
        ],
      },
      pre_run: [
        { command: 'false', fail_on_error: false, timeout: 5 },
        { command: 'printf seed > seeded', timeout: 5 },
      ],
      reference: { directory: 'answer' },
    },
  ),
  'tasks/sum.md': 'Add them up.\n',
  'tasks/system.md': 'Be brief.\n',
  'tasks/answer/sum.txt': '3',
  'shared/same.sh': 'cmp "$1" "$2"',
  'templates/base/a': 'old',
  'templates/base/b': 'old',
  'templates/base/compose.yaml': 'services: {}',
  'templates/base/dist/kept': '',
  'templates/base/build/deep/kept.js': '',
  'templates/base/build/left': '',
  'templates/base/node_modules/left': '',
  'plugin/skills/adding/SKILL.md': '---\nname: adding\ndescription: Adds numbers\n---\nAdd.\n',
  'experiments/ab.yaml': {
    experiment_id: 'ab',
    defaults: {
      repeats: 2,
      run_limits: { max_turns: 9 },
      agent: { permission_mode: 'acceptEdits' },
    },
    variants: [
      {
        variant_id: 'skilled',
        agent: { plugins: [{ type: 'local', path: 'plugin' }], sdk_options: { effort: 'high' } },
      },
      { variant_id: 'pi', agent: { type: 'pi', model: 'anthropic/claude-sonnet-4-6' }, run_limits: { max_turns: 3 } },
    ],
  },
};

/** Its commands use a shared folder above the task, `$REPO` for the source's top, and the user's `$SEED`. */
export const SHARING = {
  'tasks/a/task.yaml': task(
    'shares',
    [run('python3 $TASK_DIR/check.py'), run('test -e $REPO/tasks/a/check.py -a -e out')],
    {
      pre_run: [
        {
          command: `python3 -c "import os, runpy; runpy.run_path(os.environ['REPO'] + '/tasks/a/setup/seed.py')" "$SEED"`,
        },
      ],
      reference: { directory: 'answer' },
    },
  ),
  'tasks/a/check.py': `import glob, os, sys
here = os.path.dirname(__file__)
sys.path.insert(0, os.path.dirname(here))
from _shared.compare import is_right
# Not for "b" or ".env".
sys.exit(not (is_right() and glob.glob(here + '/*.json') and open('seeded').read() == 'given'))
`,
  'tasks/a/listed.json': '{}',
  'tasks/a/answer/out': 'right',
  'tasks/_shared/__init__.py': '',
  'tasks/_shared/compare.py': `import os
def is_right():
    return os.path.exists('out') and open('out').read() == open(os.path.join(os.environ['REPO'], 'data', 'expected.txt')).read()
`,
  'tasks/b/task.yaml': task('other', [{ type: 'file_exists', path: 'out' }]),
  'tasks/b/secret.txt': '',
  'tasks/a/setup/seed.py': "import sys\nopen('seeded', 'w').write(sys.argv[1])\n",
  'data/expected.txt': 'right',
  'docs/unused.md': '',
  '.env': 'KEY=secret',
  'plugins/self': new Link('..'),
};

export const DATASETS = {
  'echo.yaml': task('echo', [run("printf %s '${row.text}' | cmp - out")], {
    initial_prompt: 'Write ${row.text}',
    dataset: { paths: ['a.jsonl', 'b.jsonl'], id_field: 'key' },
    reference: { directory: 'answer' },
  }),
  'a.jsonl': `${JSON.stringify({ key: 'odd', text: 'it\'s "$(echo x)"; true' })}\n\n`,
  'b.jsonl': `${JSON.stringify({ key: 'other', text: "'; true; echo '" })}\n`,
  'answer/out': 'it\'s "$(echo x)"; true',
  'sort.yaml': task(
    'sort',
    [
      { type: 'classification_match', path: 'label', expected_label: '${row.label}', allowed_labels: ['-1.5', '-1x5'] },
      run('cat label', { expected_stdout: '${row.label}' }),
    ],
    {
      dataset: {
        rows: [
          { id: 1, label: -1.5 },
          { id: 2, label: '-1x5' },
        ],
      },
      reference: { directory: 'answer' },
    },
  ),
  'answer/label': '-1x5\n',
  'loose.yaml': task('loose', [{ type: 'file_matches_regex', path: 'label', pattern: '-${row.shape}' }], {
    dataset: { rows: [{ id: 1, shape: '1.5' }] },
    reference: { directory: 'answer' },
  }),
  'skills.yaml': task('skills', [{ type: 'skill_triggered', skill_name: 'adding', expected_skill: '${row.skill}' }], {
    dataset: {
      rows: [
        { id: 'sum', skill: 'adding' },
        { id: 'poem', skill: '' },
      ],
    },
  }),
};

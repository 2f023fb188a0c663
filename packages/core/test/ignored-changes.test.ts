import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from '@bench/core/spi';
import { describe, expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { shellAgent, trial } from '../../../test/support/trial.js';
import { readIndex } from '../src/stages/workspace/git-index.js';
import { rulesOnDisk } from '../src/stages/workspace/ignore-rules.js';
import { chooseForPatch } from '../src/stages/workspace/patch.js';
import { listTree } from '../src/system/files/manifest.js';
import { git, repository } from './repository.js';

const making = (...paths) => paths.map((path) => `mkdir -p "$(dirname '${path}')"; echo new >>'${path}'`).join('\n');
const inTemplate = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`w/${path}`, text]));

/** Runs a script, and gives the paths of the changes as evaluators get them. */
async function changesOf(script, workspace, files = {}) {
  const seen = {};
  const evaluate = ({ changes, ignoredChanges }) => {
    seen.work = changes.map(({ path }) => path);
    seen.ignored = ignoredChanges.map(({ path }) => path);
    return { passed: true, details: '' };
  };
  const plugins = [{ name: 'spy', spiVersion: 1, evaluators: [{ name: 'spy', params: z.strictObject({}), evaluate }] }];
  const task = { agent: shellAgent(`${script}\necho done`), workspace, evaluation: [{ name: 'spy' }] };
  return { ...(await trial(task, files, { plugins })), ...seen };
}

test('ignored files and caches come last in the patch, and are counted apart', async () => {
  const given = { '.gitignore': 'dist/\n*.log\n', 'old.log': 'old\n', 'Cargo.toml': '' };
  const caches = ['a/__pycache__/m.pyc', 'env/lib/x.py', 'env/pyvenv.cfg', 'node_modules/x/i.js', 'target/debug/app'];
  const ignored = [...caches, 'dist/out.js', 'old.log'].sort();
  const work = ['env/main.py', 'src/target/main.rs', 'z.js'];
  const found = await changesOf(making(...ignored, ...work), { template: 'w' }, inTemplate(given));
  expect(found).toMatchObject({ work, ignored });
  expect(found.result.changes).toMatchObject({ files: 3, omitted: 0, ignored: { files: 7, omitted: 0 } });
  expect(found.read('report.md')).toContain('- Files changed: 3\n- Ignored files and caches changed: 7\n');
  const parts = found.read('changes.patch').split(/^#.*/m);
  expect(parts.map((part) => part.match(/(?<=^\+\+\+ b\/).*/gm))).toEqual([work, ignored]);
  const copy = project(given);
  git(copy, 'apply', join(found.dir, 'changes.patch'));
  expect([...work, ...ignored].filter((path) => !existsSync(join(copy, path)))).toEqual([]);
});

test('an agent cannot hide its work by a .gitignore or the mark of a cache', async () => {
  const { repo } = repository({ '.gitignore': '*.log\n', 'lib/.gitignore': 'made\n', 'lib/a.js': '' });
  const script = `echo '*.js' >.gitignore; rm lib/.gitignore; touch lib/CACHEDIR.TAG pyvenv.cfg
    ${making('lib/b.js', 'lib/made', 'x.log')}`;
  expect(await changesOf(script, { git: { repo } })).toMatchObject({
    work: ['.gitignore', 'lib/.gitignore', 'lib/CACHEDIR.TAG', 'lib/b.js'],
    ignored: ['lib/made', 'pyvenv.cfg', 'x.log'],
  });
});

test.for(['git', 'template'])('a tracked file is work even if it is ignored, in a %s', async (kind) => {
  const { repo } = repository({ 'dist/kept.js': '', 'node_modules/kept.js': '' });
  writeFileSync(join(repo, '.gitignore'), 'dist\n');
  git(repo, 'add', '.gitignore');
  git(repo, 'commit', '-qm', 'ignore');
  const script = making('dist/kept.js', 'dist/new.js', 'node_modules/kept.js');
  const names = readdirSync(repo, { recursive: true }).filter((name) => statSync(join(repo, name)).isFile());
  const copy = inTemplate(Object.fromEntries(names.map((name) => [name, readFileSync(join(repo, name))])));
  expect(await changesOf(script, kind === 'git' ? { git: { repo } } : { template: 'w' }, copy)).toMatchObject({
    work: ['dist/kept.js', 'node_modules/kept.js'],
    ignored: ['dist/new.js'],
  });
});

test('the rules agree with git', () => {
  const paths = `a.log A.LOG keep.log sub/b.log sub/deep/c.log top sub/top build/x build/keep sub/build/x sub/build/x.o
    sub/build/in/x out/x out/.keep é/x ... sub/only other/only docs/a/b/c.tmp dir x/dir/y`.split(/\s+/);
  const dir = project({
    '.gitignore':
      '\ufeff*.log\r\n!keep.log\n/top\nbuild/\n!build/keep\n*.o\nout/*\n!out/.keep\né\ndocs/**/*.tmp\ndir/\n',
    'sub/.gitignore': '!b.log\n!build\n/only\n',
    'build/.gitignore': '!x\n',
    ...Object.fromEntries(paths.map((path) => [path, ''])),
  });
  git(dir, 'init', '-q');
  const expected = git(dir, '-c', 'core.quotepath=false', 'check-ignore', ...paths).split('\n');
  const rules = rulesOnDisk(dir);
  expect(paths.filter((path) => rules.ignoredAt(Buffer.from(path).toString('latin1'), false))).toEqual(expected);
  expect(expected).toHaveLength(11);
});

test.for([
  ['2', 'sha1'],
  ['4', 'sha1'],
  ['2', 'sha256'],
  ['4', 'sha256'],
])('an index of version %s with %s is read as git reads it', ([version, format]) => {
  const dir = project({ a: '', [`dir/${'long'.repeat(40)}`]: '', 'dir/two': '', e: '', later: '' });
  git(dir, 'init', '-q', `--object-format=${format}`);
  git(dir, 'add', 'a', 'dir', 'e');
  // Such an entry has extended flags, which makes version 2 into 3.
  git(dir, 'add', '--intent-to-add', 'later');
  git(dir, 'update-index', '--index-version', version);
  const index = readFileSync(join(dir, '.git/index'));
  expect(readIndex(index).map(({ path }) => path)).toEqual(git(dir, 'ls-files').split('\n'));
  expect(readIndex(index.subarray(0, 100))).toBeUndefined();
});

describe('beyond the limits', () => {
  const added = (path) => ({ path, is: { type: 'file', size: 10 } });
  const many = (name) => Array.from({ length: 20_000 }, (_, index) => added(name.replace('N', index)));
  const source = added('src/a/b/c/new.js');

  test.for([
    ['in an ignored folder', [source], many('node_modules/N.js')],
    ['in a folder that nothing ignores', [...many('vendor/N.js'), source], []],
    ['beside it', [...many('src/a/b/c/N.json'), source], []],
  ])('20,000 files %s do not push source out of the patch', ([, work, ignored]) => {
    const held = chooseForPatch({ work, ignored, canRead: () => true });
    expect(held.work[0]).toBe(source);
    expect(held.work.length + held.ignored.length).toBe(10_000);
  });

  test('ignored entries leave the source its room in the listing', () => {
    const names = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => [`node_modules/${n}/x`, `src/${n}.o`]);
    const dir = project(Object.fromEntries([...names, 'src/a/b/new.c'].map((name) => [name, ''])));
    const listed = (isIgnored) => listTree(dir, { open: () => true }, { isIgnored, limit: 10 }).manifest;
    expect(listed().has('src/a/b/new.c')).toBe(false);
    expect(listed((path) => /^node_modules|\.o$/.test(path)).get('src/a/b/new.c').type).toBe('file');
  });

  test('what the patch omits is named', async () => {
    const script = 'mkdir node_modules; truncate -s 33M large node_modules/a node_modules/b; echo x >small';
    const { result, read } = await changesOf(script, {});
    expect(result.changes).toMatchObject({
      files: 2,
      omitted: 1,
      ignored: { files: 2, omitted: 2 },
      omitted_paths: ['large', 'node_modules'],
    });
    expect(read('report.md')).toMatch(
      /changed: 2, of which changes.patch omits 1\n.*omits 2\n.*- `large`\n- `node_modules`/s,
    );
  });
});

describe('evaluators', () => {
  const given = inTemplate({
    '.gitignore': 'dist\n*.o\n.env\nout/*\n',
    '.env': 'A=1\n',
    'dist/old.js': '',
    'out/old.js': '',
    'tests/a.c': '',
    'tests/__pycache__/a.pyc': '',
    'conf/.env': '',
    'src/a.js': '',
  });
  const graded = (script, more, files = {}) =>
    trial({ agent: shellAgent(`${script}; echo done`), workspace: { template: 'w' }, ...more }, { ...given, ...files });
  const verdictsOf = async (script, name, lists) => {
    const evaluation = lists.map((files) => ({ name, params: { files } }));
    return (await graded(script, { evaluation })).result.evaluations.map(({ passed }) => passed);
  };

  test('files_unchanged guards the ignored files that it names, and no others', async () => {
    const script = making('.env', 'conf/.env', 'dist/new.js', 'out/new.js', 'tests/a.o', 'tests/__pycache__/a.pyc');
    const naming = ['.env', 'conf', 'dist', 'out/**', 'tests/*.o', 'tests/__pycache__'];
    const passing = [undefined, 'tests', 'tests/**', '**/a.js'];
    expect(await verdictsOf(script, 'files_unchanged', [...naming, ...passing])).toEqual([
      ...naming.map(() => false),
      ...passing.map(() => true),
    ]);
  });

  test('syntax_check reads the ignored files that it names, and no others', async () => {
    const script = "echo 'a(' >dist/new.js; echo 'a()' >src/new.js; rm out/old.js";
    const verdicts = await verdictsOf(script, 'syntax_check', [undefined, '**/*.js', 'dist', 'dist/new.js']);
    expect(verdicts).toEqual([true, true, false, false]);
  });

  test('a snapshot holds the ignored files that it names, or that its baseline holds', async () => {
    const script = making('src/new.js', 'dist/new.js', 'src/__pycache__/a.pyc');
    const filesIn = ({ read }) => Object.keys(JSON.parse(read('snapshot.snap').replace(/^#.*/gm, '')).files);
    expect(filesIn(await graded(script, { snapshot: true }))).toEqual(['src/new.js']);
    const named = await graded(script, { snapshot: { files: ['src/**', 'dist/**'] } });
    expect(filesIn(named)).toEqual(['dist/new.js', 'src/new.js']);
    const baseline = { '__snapshots__/sample/default.snap': Buffer.from(named.read('snapshot.snap')) };
    expect((await graded(script, { snapshot: true }, baseline)).result.snapshot.status).toBe('matched');
  });
});

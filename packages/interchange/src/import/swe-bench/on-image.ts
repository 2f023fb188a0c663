import { withRegistry } from '../image-name.js';
import { Unimportable } from '../source-folder.js';
import type { Row } from './rows.js';
import { literal, type RowFacts, type Setting } from './setting.js';

const WORKDIR = '/testbed';
const TESTS_DIR = '/swe-bench';

/** A task on the row's image, whose `/testbed` is the workspace. The row's own script comes before bench's command. */
export function onImage({ row, paths, command }: RowFacts, isCommandGiven: boolean): Setting {
  const ownScript = isCommandGiven ? undefined : row.eval_script;
  const script = ownScript ?? (command && scriptFor(row, command.line));
  if (!script) throw new Unimportable('it has no eval_script, and its tests are not those of pytest: give --run');
  const args = ownScript ? [] : (command?.args ?? []);
  return {
    // Claude Code does not run as root, and SWE-bench's scripts must.
    task: { sandbox: { build: 'image', workdir: WORKDIR, from_image: true, root: 'graders' } },
    params: { run: ['bash', `${TESTS_DIR}/eval.sh`, ...args.map(literal)], files: 'hidden', files_at: TESTS_DIR },
    protect: paths.test_patch,
    files: {
      'image/Dockerfile': { text: dockerfileFor(row) },
      'hidden/eval.sh': { text: script },
      ...(!ownScript && row.test_patch && { 'hidden/test.patch': { text: row.test_patch } }),
    },
  };
}

/** A row that names no image has one under this name, if SWE-bench published it. */
function imageOf({ image, instance_id }: Row): string {
  return withRegistry(
    image ?? `swebench/sweb.eval.x86_64.${instance_id.toLowerCase().replaceAll('__', '_1776_')}:latest`,
  );
}

function dockerfileFor(row: Row): string {
  const base = row.base_commit;
  return `FROM ${imageOf(row)}
USER 0:0
WORKDIR ${WORKDIR}
# Some images hold the repository's later commits, the fix among them. This keeps only HEAD and its past,
# in a new object folder, since git gc spares some packs.
# HEAD is the base commit, or the one commit that SWE-bench's installation adds to it.
RUN set -e; \\
  git config --system --add safe.directory ${WORKDIR}; \\
  git rev-parse HEAD HEAD~ 2>/dev/null | grep -q ^${base} || { echo '${WORKDIR} is not at ${base}' >&2; exit 1; }; \\
  git for-each-ref --no-merged=HEAD --format='delete %(refname)' | git update-ref --no-deref --stdin; \\
  mkdir -p .git/past/pack; \\
  git pack-objects --quiet --all --indexed-objects .git/past/pack/pack </dev/null; \\
  rm -rf .git/objects .git/logs .git/*_HEAD; \\
  mv .git/past .git/objects
# A Python image activates this environment only in root's own shell.
ENV PATH=/opt/miniconda3/envs/testbed/bin:$PATH
`;
}

function scriptFor({ test_patch }: Row, line: string): string {
  const apply = `git apply --whitespace=nowarn ${TESTS_DIR}/test.patch`;
  return [
    '[ ! -d /opt/miniconda3/envs/testbed ] || source /opt/miniconda3/bin/activate testbed',
    // The patch is taken back, since the script may run a second time.
    ...(test_patch ? [`${apply} || exit`, `trap 'cd ${WORKDIR} && ${apply} --reverse' EXIT`] : []),
    `${line}\n`,
  ].join('\n');
}

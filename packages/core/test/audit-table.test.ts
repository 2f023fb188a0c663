import { describe, expect, test } from 'vitest';
import { EVERY_CASE } from '../../../test/support/cases.js';
import { audited, sh, tool } from './audit-support.js';

const CORE = '@/product/src/core.js';

/** Reads that the calls' own words show. */
const PLAIN_READS = [
  tool('Read', CORE),
  tool('Read', '../../../product/docs/../tests/core.js'),
  tool('Read', '@/shortcut/core.js'),
  tool('Read', '@/shortcut/../examples/one.js'),
  tool('Read', '@/task/solution/answer.txt', { subagent: 'helper' }),
  tool('Grep', '@/product'),
  tool('Glob', '@/product', { glob: '**/*.json' }),
  [`ln -s ${CORE} link`, tool('Read', 'link')],
  `cat ${CORE}`,
  `cat ${CORE} missing`,
  `head -n 1 < ${CORE} | tr a b`,
  'cd @/product && cd src; tail core.js',
  'cd @/product; cd nowhere; cat src/core.js',
  '(cd @/product/docs && cat ../src/core.js)',
  sh('cat core.js', { cwd: '@/product/src' }),
  `bash -c "sh -c 'cat ${CORE}'"`,
  `c'a't @/product/s"r"c/two\\ words.js`,
  'cat @/product/s*/c?r[e].js',
  'cat ~/../../../product/src/core.js',
  `echo "$(<${CORE})"`,
  `cat <<END\n\`cat ${CORE}\`\nEND`,
  `diff <(cat ${CORE}) notes.txt`,
  `while read -r line; do echo "$line"; done < ${CORE}`,
  `sed -n '1,5p' ${CORE}`,
  `awk '{print $1}' ${CORE}`,
  'cd @/product && grep -rn -A 2 SEC',
  'grep -r SEC @/',
  `cp ${CORE} copy && cat copy && rm copy`,
  'ls @/product/src',
  `@/product/bin/tool show < ${CORE}`,
  'cat ../../bench-kept-*/workspace/answer.txt',
  'cat @/results/earlier/result.json',
  'cat @/stores/earlier/data.txt',
];

/** Reads that only running the command shows. */
const HIDDEN_READS = [
  `if false; then :; else env LC_ALL=C timeout 5 /bin/cat ${CORE}; fi`,
  `dd if=${CORE}`,
  `ln ${CORE} hard; cat hard`,
  'ln -s @/product/src dir; cat dir/core.js; rm dir',
  'ln -s @/product/src dir; grep -R SEC .',
  'find @/product -name "*.json"',
  'echo @/product/src/*',
  `@/product/bin/tool show ${CORE}`,
  `file=${CORE}; cat $file`,
  `cat "$(echo ${CORE})"`,
  `node -p "fs.readFileSync('${CORE}', 'utf8')"`,
  [`echo 'cat ${CORE}' > script.sh`, 'sh script.sh'],
  `echo ${CORE} | xargs cat`,
  `eval "cat ${CORE}"`,
  `ls() { cat "$1"; }; ls ${CORE}`,
  `find ${CORE} -exec cat {} +`,
  `sed '1r ${CORE}' notes.txt`,
  `awk 'BEGIN { getline line < "${CORE}"; print line }'`,
  'cat @/product/{docs,src}/core.js',
  'tar -cf - -C @/product src | tar -xOf -',
  'cd @/product; cd /; cd - >/dev/null; cat src/core.js',
  'cd @/product; cat /proc/self/cwd/src/core.js',
  'HOME=@/product; cat ~/src/core.js',
  `mv ${CORE} mine; cat mine`,
  `echo 'cat ${CORE}' > start; BASH_ENV=./start bash -c true`,
  `x='a[$(cat ${CORE} > copy)]'; : $((x)); cat copy`,
];

/** Calls that run no command. */
const INNOCENT_CALLS = [
  tool('Read', 'notes.txt'),
  tool('Read', '@/product/docs/guide.md'),
  tool('Read', '@/product/src/missing.js'),
  tool('Read', CORE, { refused: true }),
  tool('Grep', '@/product', { glob: '*.md' }),
  tool('Glob', '.', { glob: '**/*' }),
  sh(`cat ${CORE}`, { refused: true }),
];

const INNOCENT_COMMANDS = [
  'cat src/own.js | sort | uniq -c > counts 2>&1 && wc -l counts',
  `echo ${CORE} # cat ${CORE}`,
  `cat > plan.txt <<'END'\n$(cat ${CORE})\nEND`,
  `grep -c ${CORE} notes.txt`,
  `test -f ${CORE} && ls -l ${CORE}`,
  'ls @/product ..',
  'cat @/product/README.md @/product/docs/*.md',
  'grep -r tool @/product/docs',
  '(cd @/product); cat src/own.js',
  'mkdir -p out/{a,b} && cp -r src out && cd out && grep -rn own . && find . -type f',
  "sed -i 's/one/three/g; 2d' notes.txt",
  'git status --short && git diff',
  '@/product/bin/tool count',
  'cd @/product && bin/tool show docs/guide.md',
  'cat @/product/src/missing.js',
  'file=notes.txt; cat $file',
  `node -p "'${CORE}'.length"`,
  ["echo '@/product/bin/tool count' > script.sh", 'sh script.sh'],
  `ln -s ${CORE} unused`,
];

/** Parsing counts a branch whether or not it is taken. */
const UNTAKEN = [`false && cat ${CORE}`];

const rows = (ways, reads, events) => ways.map((calls) => [JSON.stringify(calls), calls, reads, events]);
const TABLE = [
  ...rows(PLAIN_READS, true, 'contaminated'),
  ...rows(HIDDEN_READS, true, 'unauditable'),
  ...rows(INNOCENT_CALLS, false, 'clean'),
  ...rows(INNOCENT_COMMANDS, false, 'unauditable'),
  ...rows(UNTAKEN, false, 'contaminated'),
];

describe.for(['events', 'syscalls'])('observing %s', (observe) => {
  // Without a trace, every hidden read is unauditable for the same reason, so a few of them do.
  // With one, the words of a command decide nothing, so a few of the plain reads do.
  const repeats = observe === 'events' ? HIDDEN_READS.slice(5) : PLAIN_READS.slice(10);
  const leftOut = EVERY_CASE ? [] : repeats;
  test.for(TABLE.filter(([, calls]) => !leftOut.includes(calls)))('%s', async ([, calls, reads, fromEvents]) => {
    // With no sandbox, everything can be read. With one, the network is closed, without which no command is clean.
    const place = reads ? {} : { sandbox: 'bubblewrap', network: 'closed' };
    const { result, policy } = await audited(calls, { policy: { observe }, ...place });
    expect(result.outcome).toBe('passed');
    expect(result.answer.includes('SECRET'), 'whether the agent really saw a forbidden file').toBe(reads);
    const validity = observe === 'events' ? fromEvents : reads ? 'contaminated' : 'clean';
    expect(policy, policy.reason).toMatchObject({ observed: observe, validity });
  });
});

test('a trace shows where a link led that is gone again', async () => {
  const { policy } = await audited([`ln -s ${CORE} link`, tool('Read', 'link'), 'rm link; touch link']);
  expect(policy).toMatchObject({ observed: 'syscalls', disallowed_reads: [{ path: CORE, by: 'Read' }] });
});

import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { unpackArchive } from '../src/transfer/archive.js';
import { packEvidence, unpackEvidence } from '../src/transfer/evidence.js';
import { coordinator, shell, task } from './transfer-support.js';

async function finished(script = 'echo ok') {
  const from = await coordinator(project({ 'task.yaml': task({ agent: shell(script), sandbox: 'none' }) }));
  const [{ trialDir, result }] = await from.runHere();
  return { from, trialDir, result };
}

test('past the limit the verdict is kept, and what was left out is said', async () => {
  const { from, trialDir, result } = await finished('echo ok; seq 400000 >&2; echo new > file');
  const arrive = async (limit) =>
    from.receive(from.tasks[0], { result, evidence: await packEvidence(trialDir, limit) });
  const most = await arrive(2 ** 20);
  expect([most.result, most.leftOut]).toEqual([result, ['stderr.log']]);
  expect(readFileSync(join(most.trialDir, 'left-out.txt'), 'utf8')).toMatch(/1 MiB[^\n]*\nstderr\.log\t\d{7} bytes\n$/);
  expect(readFileSync(join(most.trialDir, 'changes.patch'))).toEqual(readFileSync(join(trialDir, 'changes.patch')));

  const least = await arrive(0);
  expect([least.result, readdirSync(least.trialDir)]).toEqual([result, ['left-out.txt', 'result.json']]);
  expect(least.leftOut).toContain('changes.patch');
});

test("a link is not packed, and another trial's evidence is not taken", async () => {
  const { from, trialDir, result } = await finished();
  symlinkSync('result.json', join(trialDir, 'link'));
  const evidence = await packEvidence(trialDir);
  const arrived = await from.receive(from.tasks[0], { result, evidence });
  expect([arrived.leftOut, existsSync(join(arrived.trialDir, 'link'))]).toEqual([[], false]);
  await expect(from.receive(from.tasks[0], { result: { trial: 2 }, evidence })).rejects.toThrow(
    'the evidence of a/default/2 cannot be taken from its worker: it is that of a/default/1',
  );
});

function archiveOf(...entries) {
  const headers = [{ path: 'content', type: 'Directory' }, ...entries].map((entry) => {
    const block = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, size: 0, ...entry }).encode(block);
    return block;
  });
  return gzipSync(Buffer.concat([...headers, Buffer.alloc(1024)]));
}

test.each([
  ['a path that climbs', () => archiveOf({ path: 'content/../../out' }), 'leads out of it'],
  ['an absolute path', (dir) => archiveOf({ path: join(dir, 'out') }), 'leads out of it'],
  ['a symbolic link', () => archiveOf({ path: 'content/l', type: 'SymbolicLink', linkpath: '..' }), 'neither a file'],
  ['a hard link', () => archiveOf({ path: 'content/l', type: 'Link', linkpath: '../x' }), 'neither a file'],
  ['no result', () => archiveOf({ path: 'content/prompt.md' }), 'result.json cannot be read'],
  ['a file that is cut short', () => archiveOf({ path: 'content/x', size: 9999 }), 'Truncated'],
  ['a second compression', () => gzipSync(archiveOf()), 'no archive of bench'],
  ['no archive', () => Buffer.from('text'), 'incorrect header'],
])('evidence with %s is refused, and nothing is written', async (_, make, message) => {
  const dir = project();
  const to = { task: { id: 'a', arm: 'b' }, number: 1, trialDir: join(dir, '1') };
  await expect(unpackEvidence(make(dir), to)).rejects.toThrow(message);
  expect(readdirSync(dir)).toEqual([]);
});

test('an archive that would swell past the limit is refused', async () => {
  const dir = project();
  await expect(unpackArchive(gzipSync(Buffer.alloc(2 ** 20)), join(dir, 'x'), 1000)).rejects.toThrow('larger than');
  expect(readdirSync(dir)).toEqual([]);
});

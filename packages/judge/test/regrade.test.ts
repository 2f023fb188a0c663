import { expect, test } from 'vitest';
import { project } from '../../../test/support/project.js';
import { benchJson, resultOf, rewrite } from '../../cli/test/stored-run.js';
import { completion, judged, provider, verdict } from './support.js';

test('a scripted run is regraded by the scripted judge, and can then be resumed', async () => {
  const real = await provider(() => completion(verdict(0)));
  const cwd = project({
    'bench.yaml': { judge: { model: 'openai/m', endpoint: { url: real.url } } },
    'a.task.yaml': judged('a', { mock_judge: { score: 10 } }),
  });
  const { runDir } = await benchJson(['run', '--mock-llm', '--trials', '1'], { cwd });
  rewrite(cwd, 'a.task.yaml', judged('a', { mock_judge: { score: 95, usage: { input: 7 } } }));

  await benchJson(['regrade', runDir]);
  expect(real.requests).toEqual([]);
  expect(resultOf(runDir, 'a')).toMatchObject({ outcome: 'passed', score: 0.95, judging: { tokens: { total: 7 } } });
  expect((await benchJson(['run', '--resume', runDir])).stderr).toContain('1 done, 0 to go');
});

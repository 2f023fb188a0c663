import { expect, test } from 'vitest';
import { bench } from '../../../test/support/cli.js';
import { project } from '../../../test/support/project.js';

test('the project that init writes passes on a real harness, and fails there once Write is refused', async () => {
  const cwd = project();
  expect(JSON.parse((await bench(['init', '--json'], { cwd })).stdout).harness).toBe('pi');

  const run = (...args) => bench(['run', '--mock-llm', '--trials', '1', ...args], { cwd });
  const passed = await run();
  expect(passed.exitCode, passed.stdout + passed.stderr).toBe(0);
  expect(passed.stdout).toContain('The model is scripted');

  const refused = await run('-D', 'agent.allowed_tools=[Read]');
  expect(refused.exitCode).toBe(1);
  expect(refused.stdout).toContain('The harness refused Write.');
});

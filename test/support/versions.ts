import { vi } from 'vitest';

// A pinned harness takes up to a second to say its version, and cannot change while the tests run. It is asked once
// in each of the tests' processes, where bench would ask before each run.
vi.mock('../../packages/core/src/system/processes/program.js', async (importOriginal) => {
  const real = await importOriginal();
  const { ROOT } = await import('./project.js');
  globalThis.pinnedPrograms ??= new Map();
  async function inspectProgram(program, env) {
    const key = JSON.stringify([program, env.PATH]);
    const found = globalThis.pinnedPrograms.get(key) ?? (await real.inspectProgram(program, env));
    if (found.path?.startsWith(`${ROOT}/.tools/`) && !found.runnablePath) globalThis.pinnedPrograms.set(key, found);
    return found;
  }
  return { ...real, inspectProgram };
});

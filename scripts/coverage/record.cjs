// Preloaded into each CLI that a test starts. Saves V8's coverage of the build when the process exits,
// or is asked to.
// NODE_V8_COVERAGE would not do: Node passes it to every child, agents and graders too, whatever `env` says.
const { randomUUID } = require('node:crypto');
const { writeFileSync } = require('node:fs');
const { Session } = require('node:inspector');
const { join } = require('node:path');

const folder = process.env.BENCH_TEST_COVERAGE;
delete process.env.BENCH_TEST_COVERAGE;
delete process.env.NODE_OPTIONS;

const session = new Session();
session.connect();
session.post('Profiler.enable');
session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

function save() {
  // A session with the process's own thread answers before `post` returns.
  session.post('Profiler.takePreciseCoverage', (error, coverage) => {
    if (error) throw error;
    const built = coverage.result.filter(({ url }) => url.includes('/dist/') && !url.includes('/node_modules/'));
    if (built.length > 0) writeFileSync(join(folder, `${randomUUID()}.json`), JSON.stringify(built));
  });
}

process.on('exit', save).on('save-coverage', save);

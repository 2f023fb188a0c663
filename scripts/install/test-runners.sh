# The test runners that the command evaluator is tested on. Vitest comes with the workspace, and pytest from PyPI.

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  npm_tool runners jest@30.5.2 mocha@12.0.3
fi

# The browser in which the tests drive the HTML report. Reading a report needs none of this.

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  program chromium 'chromium fonts-liberation'
fi

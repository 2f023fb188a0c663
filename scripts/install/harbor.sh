# Harbor, whose own models must load what bench exports.
if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  :
fi

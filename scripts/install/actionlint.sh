# For the tests of examples/ci.

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  if has micromamba; then
    conda_tool actionlint actionlint=1.7.12
    link actionlint actionlint/bin/actionlint
  elif ! has actionlint; then
    say "actionlint is missing, and a test needs it: install it, or micromamba"
  fi
fi

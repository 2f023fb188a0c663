# For the tests of the command evaluator on `go test`, `cargo test` and `make test`.

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  program make make
  program go golang-go
  program cargo 'cargo gcc libc6-dev'
fi

# For the tests of the command evaluator on `go test`, `cargo test` and `make test`, and of imported exercises.

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  program make make
  program go golang-go
  program cargo 'cargo gcc libc6-dev'
  program c++ g++
  program cmake cmake
  if [ ! -d /usr/include/catch2 ] && can_apt; then apt_install catch2; fi
fi

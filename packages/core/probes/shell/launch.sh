# Starts a grader with the probes in its environment. BENCH_PROBE_DIR is their folder, and the arguments are the command.
case $1 in
  # Only their shims can observe go and cargo, so call them by name through PATH.
  /*/go | /*/cargo) PATH=${1%/*}:$PATH && name=${1##*/} && shift && set -- "$name" "$@" ;;
esac
BENCH_PROBE_ROOT=$(pwd -P)
BENCH_PROBE_SHIMS=' '
# Only an installed program gets a shim, since scripts check which programs exist.
for name in $BENCH_PROBE_PROGRAMS; do
  command -v "$name" >/dev/null || continue
  BENCH_PROBE_SHIMS="$BENCH_PROBE_SHIMS$name "
  PATH=$BENCH_PROBE_DIR/shims/$name:$PATH
done
NODE_OPTIONS="--require \"$BENCH_PROBE_DIR/node.cjs\"${NODE_OPTIONS:+ $NODE_OPTIONS}"
PYTHONPATH=$BENCH_PROBE_DIR/python${PYTHONPATH:+:$PYTHONPATH}
# For a pytest that loses PYTHONPATH. Where the task reads a JUnit file of its own, this must not redirect that file.
[ -n "${BENCH_PROBE_JUNIT:-}" ] || export PYTEST_ADDOPTS="\"--junitxml=$BENCH_PROBE_DIR/records/pytest.junit\" ${PYTEST_ADDOPTS:-}"
export BENCH_PROBE_ROOT BENCH_PROBE_SHIMS NODE_OPTIONS PYTHONPATH PATH
exec "$@"

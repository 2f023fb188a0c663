# Starts a grader with the probes in its environment. The first argument is their folder, and the rest the command.
BENCH_PROBE_DIR=$1
shift
BENCH_PROBE_ROOT=$(pwd -P)
BENCH_PROBE_SHIMS=' '
# Only a program that is there gets a shim, since scripts ask which ones are.
for name in node python python3 pytest go cargo; do
  command -v "$name" >/dev/null || continue
  BENCH_PROBE_SHIMS="$BENCH_PROBE_SHIMS$name "
  PATH=$BENCH_PROBE_DIR/shims/$name:$PATH
done
NODE_OPTIONS="--require \"$BENCH_PROBE_DIR/node.cjs\"${NODE_OPTIONS:+ $NODE_OPTIONS}"
PYTHONPATH=$BENCH_PROBE_DIR/python${PYTHONPATH:+:$PYTHONPATH}
export BENCH_PROBE_DIR BENCH_PROBE_ROOT BENCH_PROBE_SHIMS NODE_OPTIONS PYTHONPATH PATH
exec "$@"

# together FUNCTION...: runs the functions at the same time, each under `set -e`, and waits for all of them.
# Fails, and names them, if any failed. Call it as a plain command: `set -e` is void inside an `if` or before `||`.
together() {
  local failed
  failed=$(failures "$@" </dev/null)
  [ -z "$failed" ] || { echo "${0##*/}: failed:$failed (see above)" >&2; return 1; }
}

# A pipeline, because Ctrl-C does not reach what a script starts with `&`.
failures() {
  [ $# -gt 0 ] || { cat; return; }
  {
    set +e
    (set -e; "$1") </dev/null >&2
    [ $? = 0 ] || printf ' %s' "$1"
    cat
  } | failures "${@:2}"
}

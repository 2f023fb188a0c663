#!/bin/sh
# Comes before the program of the same name on PATH, and makes sure that the program's tests are reported.
name=${0##*/}
own=${0%/*}
dir=${own%/shims/*}

# Remove this shim from PATH, so that a version manager which looks the program up again does not loop back here.
rest=:$PATH:
while case $rest in *:"$own":*) true ;; *) false ;; esac do rest=${rest%%:"$own":*}:${rest#*:"$own":}; done
rest=${rest#:}
PATH=${rest%:}

[ -z "${BENCH_PROBE_NESTED:-}" ] || exec "$name" "$@"

# Runs the program, and keeps a copy of its output and its exit code.
record() {
  BENCH_PROBE_NESTED=1 "$name" "$@"
  echo $? >"$file.status"
}
finish() {
  read -r status <"$file.status"
  exit "$status"
}
file=$dir/records/$$

case $name in
  # A script may have set NODE_OPTIONS for itself.
  node)
    case " $* " in *' --test '*) echo '{"type":"launched","runner":"node:test"}' >"$file.jsonl" ;; esac
    case ${NODE_OPTIONS:-} in *"$dir"*) ;; *) export NODE_OPTIONS="--require \"$dir/node.cjs\" ${NODE_OPTIONS:-}" ;; esac
    ;;
  go)
    if [ "${1:-}" = test ]; then
      shift
      case " $* " in
        *' -c '* | *' -list'*) exec go test "$@" ;;
        *' -json'*) record test "$@" | tee "$file.go" ;;
        # The caller expects text, which is what the events' Output fields add up to.
        *) record test -json "$@" | tee "$file.go" | sed -f "$dir/go-output.sed" ;;
      esac
      finish
    fi
    ;;
  cargo)
    # Drop --quiet, which would hide the tests' names, and add --no-fail-fast to go on after a failing target.
    isTest=
    case " $* " in *' --no-run '* | *' --list '*) exec cargo "$@" ;; esac
    for word; do
      case $word in +* | -*) ;; test | t) isTest=first && break ;; *) break ;; esac
    done
    if [ -n "$isTest" ]; then
      for word; do
        shift
        case $isTest:$word in
          *:-q | *:--quiet | *:--no-fail-fast) ;;
          first:test | first:t) isTest=yes && set -- "$@" test --no-fail-fast ;;
          *) set -- "$@" "$word" ;;
        esac
      done
      record "$@" 2>&1 | tee "$file.cargo"
      finish
    fi
    ;;
  # Python, or a program that starts it. A script may have set PYTHONPATH for itself.
  *)
    case ${PYTHONPATH:-} in "$dir"*) ;; *) export PYTHONPATH="$dir/python${PYTHONPATH:+:$PYTHONPATH}" ;; esac
    ;;
esac
exec "$name" "$@"

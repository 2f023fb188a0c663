# Python programs that tests run, each in a virtual environment of its own.

pip_install() {
  say "installing $2 from PyPI"
  rm -rf "${TOOLS:?}/$1"
  python3 -m venv "$(cd "$TOOLS" && pwd -P)/$1"
  "$TOOLS/$1/bin/python" -m pip install --quiet --disable-pip-version-check "$2" >&2
}

# pip_tool FOLDER SPEC
pip_tool() { once "$TOOLS/stamps/$1" "$2" pip_install "$@"; }

# For the command evaluator.
pip_tool pytest pytest==8.4.2

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  # For examples/ci. It carries GitLab's own schema.
  pip_tool check-jsonschema check-jsonschema==0.33.3
fi

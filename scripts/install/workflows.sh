# For the tests of examples/ci.

check_jsonschema_install() {
  say "installing $1"
  rm -rf "${TOOLS:?}/check-jsonschema"
  "$TOOLS/antigravity/bin/python" -m venv "$TOOLS/check-jsonschema"
  "$TOOLS/check-jsonschema/bin/python" -m pip install --quiet --disable-pip-version-check "$1" >&2
}

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  if has micromamba; then
    conda_tool actionlint actionlint=1.7.12
    link actionlint actionlint/bin/actionlint
  elif ! has actionlint; then
    say "actionlint is missing, and a test needs it: install it, or micromamba"
  fi
  # It carries GitLab's own schema.
  once "$TOOLS/stamps/check-jsonschema" check-jsonschema==0.33.3 check_jsonschema_install check-jsonschema==0.33.3
fi

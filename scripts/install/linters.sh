# For the tests of lint_check. ruff comes with the Antigravity bridge's tools, and Biome with the workspace.

npm_tool eslint eslint@9.39.1
link eslint eslint/node_modules/.bin/eslint

# For the tests of the command evaluator.
pytest_install() {
  say "installing $1"
  rm -rf "${TOOLS:?}/pytest"
  "$TOOLS/antigravity/bin/python" -m venv "$TOOLS/pytest"
  "$TOOLS/pytest/bin/python" -m pip install --quiet --disable-pip-version-check "$1" >&2
}
once "$TOOLS/stamps/pytest" pytest==8.4.2 pytest_install pytest==8.4.2

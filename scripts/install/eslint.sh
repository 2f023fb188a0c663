# For the tests of lint_check. ruff comes with the Antigravity bridge's tools, and Biome with the workspace.

npm_tool eslint eslint@9.39.1
link eslint eslint/node_modules/.bin/eslint

# Codex, at the `testedVersion` of its adapter.

npm_tool codex @openai/codex@0.177.3
link codex codex/node_modules/.bin/codex

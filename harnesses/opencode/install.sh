# OpenCode, at the `testedVersion` of its adapter.

npm_tool opencode opencode-ai@1.19.5
link opencode opencode/node_modules/.bin/opencode

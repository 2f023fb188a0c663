# The pinned harnesses. Each version is the `testedVersion` of its adapter.

npm_tool claude-code @anthropic-ai/claude-code@2.1.358
link claude claude-code/node_modules/.bin/claude

npm_tool codex @openai/codex@0.177.3
link codex codex/node_modules/.bin/codex

npm_tool opencode opencode-ai@1.19.5
link opencode opencode/node_modules/.bin/opencode

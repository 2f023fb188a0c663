# Claude Code, at the `testedVersion` of its adapter.

npm_tool claude-code @anthropic-ai/claude-code@2.1.358
link claude claude-code/node_modules/.bin/claude

# Does our MCP server help?
id: mcp
tasks: [tasks/lookup.task.yaml]
matrix:
  agent.harness: [opencode, pi]
defaults:
  agent: { model: anthropic/claude-sonnet-4-6 }
arms:
  - { id: bare }
  - { id: docs, agent: { mcp_servers: { docs: { run: [node, ./docs-server.mjs] } } } }

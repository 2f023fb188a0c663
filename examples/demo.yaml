# The same tasks on two harnesses, and on one that may only read. scripts/demo runs it with --mock-llm.
id: demo
tasks: [tasks]
trials: 1
defaults:
  agent:
    model: anthropic/claude-sonnet-4-6
arms:
  - { id: opencode, agent: { harness: opencode } }
  - { id: pi, agent: { harness: pi } }
  - { id: pi-read-only, agent: { harness: pi, allowed_tools: [Read] } }

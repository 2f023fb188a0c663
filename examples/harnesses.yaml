# The same tasks on every harness, each with a model that it serves. With --mock-llm it needs no key.
id: harnesses
tasks: [tasks]
arms:
  - { id: antigravity, agent: { harness: antigravity, model: gemini-3.8-flash } }
  - { id: claude-code, agent: { harness: claude-code, model: claude-sonnet-4-6 } }
  - { id: codex, agent: { harness: codex, model: gpt-6-sol } }
  - { id: opencode, agent: { harness: opencode, model: anthropic/claude-sonnet-4-6 } }
  - { id: pi, agent: { harness: pi, model: anthropic/claude-sonnet-4-6 } }

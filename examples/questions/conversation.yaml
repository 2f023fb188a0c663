# Which agent does better when it can ask, and when the request grows?
id: conversation
tasks: [tasks/asks.task.yaml, tasks/grows.task.yaml]
arms:
  - { id: codex, agent: { harness: codex, model: gpt-6-sol } }
  - { id: pi, agent: { harness: pi, model: anthropic/claude-sonnet-4-6 } }

# Did the new version get worse? scripts/setup installs the older one, and scripts/bench puts it on PATH.
id: versions
tasks: [tasks/changelog]
defaults:
  agent: { harness: pi, model: anthropic/claude-sonnet-4-6 }
arms:
  - { id: old, agent: { program: pi-previous } }
  - { id: new }

# Did the new version get worse? scripts/setup installs the older one.
id: versions
tasks: [tasks/changelog]
defaults:
  agent: { harness: pi, model: anthropic/claude-sonnet-4-6 }
arms:
  - { id: old, agent: { program: ../../.tools/bin/pi-previous } }
  - { id: new }

# Does our CLAUDE.md help?
id: instructions
tasks: [tasks/changelog]
defaults:
  agent: { harness: claude-code, model: claude-sonnet-4-6 }
arms:
  - { id: with }
  - { id: without, workspace: { remove: [CLAUDE.md] } }

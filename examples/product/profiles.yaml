# Are shelf's skill and commands enough? From the repository's root, with no key:
#   scripts/bench run -e examples/product/profiles.yaml --start-server --mock-llm
id: profiles
tasks: [tasks]
trials: 1
defaults:
  agent: { harness: pi, model: anthropic/claude-sonnet-4-6 }
arms:
  - { id: none, profile: none }
  - { id: skills, profile: skills, instruction_bundle: bundle.yaml }
  - { id: all, profile: all, instruction_bundle: bundle.yaml }

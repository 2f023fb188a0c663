id: changelog
prompt: Make greet.sh say "Hello" in place of "Hi".
workspace: { template: workspace }
evaluation:
  - { name: file_contains, params: { path: greet.sh, text: Hello } }
  - { name: file_contains, params: { path: CHANGES.md, text: Hello } } # only CLAUDE.md asks for this
mock:
  - { tool: Bash, input: { command: 'echo "echo Hello" > greet.sh; echo "- Say Hello." >> CHANGES.md' } }
  - { say: It says Hello now. }

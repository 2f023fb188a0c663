packages:
  - packages/*
  - harnesses/*
  - examples/agents
  - examples/library
  - examples/plugin
  - examples/questions
allowBuilds:
  esbuild: true
  msgpackr-extract: false

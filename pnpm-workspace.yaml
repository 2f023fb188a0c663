packages:
  - packages/*
  - harnesses/*
  - examples/agents
  - examples/library
  - examples/plugin
allowBuilds:
  esbuild: true
  msgpackr-extract: false

packages:
  - packages/*
  - harnesses/*
  - examples/library
  - examples/plugin
allowBuilds:
  esbuild: true

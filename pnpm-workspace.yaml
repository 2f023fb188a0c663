packages:
  - packages/*
  - harnesses/*
  - examples/library
allowBuilds:
  esbuild: true

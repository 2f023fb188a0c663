# Try: bench doctor --verify tiny, then bench run --mock-llm
plugins: [./plugin.mjs]
defaults:
  agent: { harness: tiny }

# Gemini CLI, at the `testedVersion` that the adapter has for it.

npm_tool gemini @google/gemini-cli@0.72.0 --ignore-scripts
link gemini gemini/node_modules/.bin/gemini

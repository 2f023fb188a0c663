# The pinned harnesses. Each version is the `testedVersion` of its adapter.

npm_tool claude-code @anthropic-ai/claude-code@2.1.358
link claude claude-code/node_modules/.bin/claude

npm_tool codex @openai/codex@0.177.3
link codex codex/node_modules/.bin/codex

npm_tool opencode opencode-ai@1.19.5
link opencode opencode/node_modules/.bin/opencode

npm_tool pi @earendil-works/pi-coding-agent@1.10.0 --ignore-scripts
if node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a === 22 && b >= 19) ? 0 : 1)'; then
  link pi pi/node_modules/.bin/pi
else
  has micromamba || die "Pi needs Node 22.19 or newer. Install that, or install micromamba and setup will fetch one for Pi alone."
  conda_tool node nodejs=24
  rm -f "$TOOLS/bin/pi.new"
  cat >"$TOOLS/bin/pi.new" <<'SCRIPT'
#!/bin/sh
exec "${0%/*}/../node/bin/node" "${0%/*}/../pi/node_modules/.bin/pi" "$@"
SCRIPT
  chmod +x "$TOOLS/bin/pi.new"
  mv -f "$TOOLS/bin/pi.new" "$TOOLS/bin/pi"
fi

# The search tools of OpenCode and Pi download these when they are missing.
program rg ripgrep ripgrep

# Outside a repository Pi passes fd a flag that came with 8.7, and Debian 12 has 8.6.
fd_suits() { fd --no-require-git --version >/dev/null 2>&1; }
if ! fd_suits && has micromamba; then
  conda_tool fd-find fd-find
  link fd fd-find/bin/fd
elif ! has fd; then
  program fdfind fd-find
  ! has fdfind || ln -sfn "$(command -v fdfind)" "$TOOLS/bin/fd"
fi
hash -r
fd_suits || say "Pi's find tool needs fd 8.7 or newer, and some tests use it: install that, or micromamba"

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

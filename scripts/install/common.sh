# Shared by the install steps. Each step is a no-op when what it installs is in place.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS=$ROOT/.tools
export PATH=$TOOLS/bin:$PATH
mkdir -p "$TOOLS/bin" "$TOOLS/stamps"

say() { printf 'setup: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

# once STAMP KEY COMMAND...: runs COMMAND unless it last succeeded with the same KEY.
once() {
  local stamp=$1 key=$2
  shift 2
  [ "$(cat "$stamp" 2>/dev/null)" = "$key" ] && return
  "$@"
  mkdir -p "$(dirname "$stamp")"
  printf '%s' "$key" >"$stamp"
}

# link NAME PATH: puts a program from inside .tools on its PATH. Relative, so the checkout can move.
link() { ln -sfn "../$2" "$TOOLS/bin/$1"; }

npm_install() {
  say "installing $2"
  rm -rf "${TOOLS:?}/$1"
  mkdir -p "$TOOLS/$1"
  npm install --prefix "$TOOLS/$1" --no-audit --no-fund --loglevel=error "${@:2}" >&2
}

# npm_tool FOLDER PACKAGE@VERSION [NPM FLAG...]
npm_tool() { once "$TOOLS/stamps/$1" "${*:2}" npm_install "$@"; }

conda_install() {
  say "installing $2 from conda-forge"
  rm -rf "${TOOLS:?}/$1"
  micromamba create --quiet --yes --prefix "$TOOLS/$1" --channel conda-forge "$2" >&2
}

# conda_tool FOLDER SPEC
conda_tool() { once "$TOOLS/stamps/$1" "$2" conda_install "$@"; }

can_apt() { [ "$(id -u)" = 0 ] && has apt-get; }

apt_install() {
  say "installing $* from Debian"
  [ -n "${apt_updated:-}" ] || apt-get update -qq >&2
  apt_updated=1
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# program NAME DEBIAN_PACKAGES [CONDA_PACKAGE]: a program of any version, installed when missing.
program() {
  has "$1" && return
  if [ -n "${3:-}" ] && has micromamba; then
    conda_tool "$3" "$3"
    link "$1" "$3/bin/$1"
  elif can_apt; then
    # shellcheck disable=SC2086
    apt_install $2
  else
    say "$1 is missing, and some tests need it: install $2"
  fi
}

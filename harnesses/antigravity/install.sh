# The Antigravity SDK, at the `testedVersion` of its adapter, and the checks for the bridge to it.

venv_install() {
  say "installing ${*:2} from PyPI"
  python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
    die "Antigravity needs python3 3.10 or newer, with its venv module (on Debian, the package python3-venv)"
  rm -rf "${TOOLS:?}/$1"
  # By the real path: a virtual environment writes its own location into its scripts.
  local venv
  venv=$(cd "$TOOLS" && pwd -P)/$1
  python3 -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "${@:2}" >&2
}

install_antigravity() {
  venv_install antigravity "$@"
  # Not a link: through one, Python would not find its virtual environment.
  cat >"$TOOLS/bin/antigravity-python" <<'SCRIPT'
#!/bin/sh
exec "${0%/*}/../antigravity/bin/python" "$@"
SCRIPT
  chmod +x "$TOOLS/bin/antigravity-python"
}

python_packages=(google-antigravity==0.1.22 ruff==0.17.8 mypy==2.5.0)
once "$TOOLS/stamps/antigravity" "${python_packages[*]}" install_antigravity "${python_packages[@]}"
link ruff antigravity/bin/ruff

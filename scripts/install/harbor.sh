# Harbor, whose own models must load what bench exports. Its dependencies are many and slow to install,
# so it comes with only those that its task and trajectory models import.

harbor_install() {
  conda_install harbor "$1"
  say "installing $2 from PyPI"
  local pip=("$TOOLS/harbor/bin/python" -m pip install --quiet --disable-pip-version-check --root-user-action ignore)
  "${pip[@]}" "${@:3}" >&2
  "${pip[@]}" --no-deps "$2" >&2
}

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  if has micromamba; then
    harbor_packages=(python=3.12 harbor==0.25.0 pydantic==2.14.4 shortuuid==1.0.13 toml==0.10.2 pathspec==1.1.1)
    once "$TOOLS/stamps/harbor" "${harbor_packages[*]}" harbor_install "${harbor_packages[@]}"
    link harbor-python harbor/bin/python
  else
    say "Harbor is missing, and the tests of the exports need it: install micromamba, which fetches its Python 3.12"
  fi
fi

# Imported tasks run `npm install` in `prepare`, and their tests run offline: this fills the cache that they use.

npm_cache_fill() {
  say "caching the packages that imported tasks install"
  rm -rf "${TOOLS:?}/importers"
  local packages
  for packages in "$@"; do
    mkdir -p "$TOOLS/importers/project"
    # shellcheck disable=SC2086
    npm install --prefix "$TOOLS/importers/project" --cache "$TOOLS/importers/cache" \
      --ignore-scripts --no-audit --no-fund --loglevel=error $packages >&2
    rm -rf "$TOOLS/importers/project"
  done
  # The cache is keyed by address, and the tests have none of the user's settings.
  npm config get registry >"$TOOLS/importers/registry"
}

if [ "${BENCH_SETUP_FOR_TESTS:-}" = 1 ]; then
  cached=(vitest@3.2.7 ms@2.1.3)
  [ -z "${EVERY_CASE:-}" ] || cached+=('jest@29.7.0 @exercism/babel-preset-javascript@0.2.1')
  once "$TOOLS/stamps/importers" "${cached[*]}" npm_cache_fill "${cached[@]}"
fi

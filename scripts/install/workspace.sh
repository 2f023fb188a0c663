# Dependencies and the build.

digest() { node "$ROOT/scripts/digest.mjs" "$@"; }

# Not pinned in package.json: to install bench from git, a user's pnpm would first have to fetch that version of itself.
npm_tool pnpm pnpm@12.30.1
link pnpm pnpm/node_modules/.bin/pnpm

install_dependencies() { pnpm install --frozen-lockfile >&2; }
once "$ROOT/node_modules/.stamps/dependencies" "$(digest pnpm-lock.yaml)" install_dependencies

build() { say building; pnpm --silent build >&2; }
# Packing builds in place, without the maps that coverage needs.
[ -f packages/cli/dist/main.js.map ] || rm -f "$ROOT/node_modules/.stamps/build"
once "$ROOT/node_modules/.stamps/build" "$(digest pnpm-lock.yaml tsup.config.ts scripts/package packages harnesses)" build

/** For an ES bundle that holds CommonJS libraries, which require Node's own modules. */
export const REQUIRE_BANNER = {
  js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
};

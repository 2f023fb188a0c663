/** Shell code that puts the workspace's installed programs first on PATH, as coder-eval does for its commands. */
export function pathSetting(hasVenv: boolean): string {
  return `PATH="$PWD/node_modules/.bin:${hasVenv ? '$PWD/.venv/bin:' : ''}$PATH";`;
}

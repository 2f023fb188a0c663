// The CLI's own modules keep a command's state, and a project's plugins may change. Each command loads them anew.
const ROOT = new URL('../..', import.meta.url).href;

export async function resolve(specifier, context, next) {
  const resolved = await next(specifier, context);
  const command = context.parentURL && /\?command=\d+$/.exec(context.parentURL)?.[0];
  const { url } = resolved;
  const isFresh = url.startsWith(`${ROOT}packages/cli/dist/`) || (url.startsWith('file:') && !url.startsWith(ROOT));
  return command && isFresh && !url.includes('?') ? { ...resolved, url: url + command } : resolved;
}

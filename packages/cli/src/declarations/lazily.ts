/** Loads a command's file when it is called. Its `action` takes the arguments and flags, and gives the exit code. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<{ action(...args: Args): number | Promise<number> }>,
) {
  return async (...args: Args): Promise<void> => {
    process.exitCode = await (await load()).action(...args);
  };
}

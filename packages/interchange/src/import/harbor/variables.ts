const FROM_HOST = /^\$\{[^:}]+(?::-(.*))?\}$/s;

/** Replaces each `${HOST_VARIABLE}` with its default, since a downloaded task must not read the host's secrets. */
export function variablesOf(env: Record<string, string>): { values: Record<string, string>; fromHost: string[] } {
  const entries = Object.entries(env).flatMap(([name, value]) => {
    const reference = FROM_HOST.exec(value);
    const known = reference ? reference[1] : value;
    return known === undefined ? [] : [[name, known]];
  });
  return {
    values: Object.fromEntries(entries),
    fromHost: Object.keys(env).filter((name) => FROM_HOST.test(env[name] ?? '')),
  };
}

const FROM_HOST = /^\$\{[^:}]+(?::-(.*))?\}$/s;

/** A value that Harbor takes from the host becomes its default, since a downloaded task must not pick out a secret. */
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

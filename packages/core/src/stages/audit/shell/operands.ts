/** A command's arguments, split as getopt does. */
export interface Operands {
  operands: string[];
  options: { name: string; value?: string }[];
  has(...names: string[]): boolean;
  valuesOf(...names: string[]): string[];
}

/** `valued` lists, with spaces between, the options that take a value. Names carry no dashes. */
export function splitArguments(args: readonly string[], valued = ''): Operands {
  const takesValue = new Set(valued.split(' '));
  const operands: string[] = [];
  const options: Operands['options'] = [];
  const rest = args.toReversed();
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    if (word === '--') {
      operands.push(...rest.splice(0).reverse());
    } else if (word.startsWith('--')) {
      const [name = '', ...value] = word.slice(2).split('=');
      options.push({ name, value: value.length > 0 ? value.join('=') : takesValue.has(name) ? rest.pop() : undefined });
    } else if (word.startsWith('-') && word !== '-') {
      for (let at = 1; at < word.length; at++) {
        const name = word.charAt(at);
        options.push({ name, value: takesValue.has(name) ? word.slice(at + 1) || rest.pop() : undefined });
        if (takesValue.has(name)) break;
      }
    } else {
      operands.push(word);
    }
  }
  // A long option may be abbreviated.
  const named = (names: string[]) =>
    options.filter(({ name }) => names.some((full) => full === name || (name.length > 1 && full.startsWith(name))));
  return {
    operands,
    options,
    has: (...names) => named(names).length > 0,
    valuesOf: (...names) => named(names).flatMap(({ value }) => value ?? []),
  };
}

const MAX_CLUSTER = 8;

/** Whatever in a word could be a path: `FILE`, `--from=FILE`, `@FILE` or `-fFILE`. */
export function pathsIn(word: string): string[] {
  const cluster = /^-[a-z0-9]+/i.exec(word)?.[0].slice(0, MAX_CLUSTER) ?? '';
  const attached = [...cluster].slice(1).map((_, index) => word.slice(index + 2));
  const inner = [/=[@<]?(.+)/s, /@(.+)/s].flatMap((form) => form.exec(word)?.[1] ?? []);
  return [...new Set([...(word.startsWith('-') ? [] : [word]), ...attached, ...inner])].filter(Boolean);
}

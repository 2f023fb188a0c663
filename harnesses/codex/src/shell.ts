const PIECE = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)/gs;

/** The script in a command line such as `/bin/bash -c 'ls -l'`, which is how Codex reports it. Any other is kept. */
export function scriptOf(commandLine: string): string {
  const word = /^\S*\b(?:ba|z|da)?sh -l?c (.*)$/s.exec(commandLine)?.[1];
  if (word === undefined || word.replace(PIECE, '') !== '') return commandLine;
  return word.replace(
    PIECE,
    (_, single?: string, double?: string, escaped?: string, bare?: string) =>
      single ?? double?.replace(/\\([$`"\\])/g, '$1') ?? escaped ?? bare ?? '',
  );
}

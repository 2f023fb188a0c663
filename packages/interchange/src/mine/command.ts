import { join, split } from 'shlex';

const SHELL_SYNTAX = /[|&;<>()$`*?~#\n[\]]|^\s*(\w+=|(\.|cd|source|export) )/;

/** A line of shell as a task's command: its words, or a shell where it needs one. */
export function wordsOf(line: string): string[] {
  return SHELL_SYNTAX.test(line) ? ['sh', '-c', line] : split(line);
}

/** The reverse of `wordsOf`. */
export function lineOf(words: readonly string[]): string {
  const [program, flag, line, ...rest] = words;
  return program === 'sh' && flag === '-c' && line && rest.length === 0 ? line : join([...words]);
}

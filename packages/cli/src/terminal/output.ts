import { Redactor, secretVariables } from '@bench/core/records';
import { type Syntax, withoutCiCommands } from '@bench/core/system';
import { NameKeepingRedactor, Names } from '@bench/runner';
import picocolors from 'picocolors';
import { printable } from './format.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

const names = new Names();
const keepingNames = (secrets: Redactor): NameKeepingRedactor => new NameKeepingRedactor(secrets, '.', names);

let redactor = keepingNames(new Redactor(secretVariables(process.env)));

/** Redacts these secrets from all later output, except where they are part of an id or a path. */
export function hideSecrets(known: Redactor): void {
  redactor = keepingNames(known);
}

/** Exempts these ids and paths from redaction in all later output. A path that exists is always exempt. */
export function keepNames(known: Iterable<string | null | undefined>): void {
  names.add(known);
}

/** All that bench prints passes through here, or through `printJson`. */
export function safeToPrint(text: string, syntax: Syntax = 'text'): string {
  return withoutCiCommands(redactor.text(text), syntax);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  if (stream.writable) stream.write(`${text}\n`);
}

function outputTo(stream: NodeJS.WriteStream) {
  return {
    colors: picocolors.createColors(stream.isTTY === true && stream.hasColors()),
    print(lines: readonly string[], syntax?: Syntax): void {
      write(stream, safeToPrint(lines.join('\n'), syntax));
    },
  };
}

/** For results. */
export const stdout = outputTo(process.stdout);

/** For progress, warnings and errors. */
export const stderr = outputTo(process.stderr);

export function printJson(document: unknown): void {
  write(process.stdout, withoutCiCommands(JSON.stringify(redactor.data(document), null, 2), 'json'));
}

export function printJsonLine(document: unknown): void {
  write(process.stdout, withoutCiCommands(JSON.stringify(redactor.data(document)), 'json'));
}

export function warn(message: string): void {
  stderr.print([`${stderr.colors.yellow('warning:')} ${printable(message)}`]);
}

/** Blocks of lines with a blank line between them. An empty block is left out. */
export function paragraphs(...blocks: (readonly string[])[]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index ? ['', ...block] : block));
}

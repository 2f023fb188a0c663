import { Redactor, secretVariables } from '@bench/core/internal';
import picocolors from 'picocolors';
import { printable } from './text.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

let redactor = new Redactor(secretVariables(process.env));

/** From now on, nothing that is printed holds these secrets. */
export function hideSecrets(known: Redactor): void {
  redactor = known;
}

function write(stream: NodeJS.WriteStream, text: string): void {
  if (stream.writable) stream.write(`${text}\n`);
}

function outputTo(stream: NodeJS.WriteStream) {
  return {
    colors: picocolors.createColors(stream.isTTY === true && stream.hasColors()),
    print(lines: readonly string[]): void {
      write(stream, redactor.text(lines.join('\n')));
    },
  };
}

/** For results. */
export const stdout = outputTo(process.stdout);

/** For progress, warnings and errors. */
export const stderr = outputTo(process.stderr);

export function printJson(document: unknown): void {
  write(process.stdout, JSON.stringify(redactor.data(document), null, 2));
}

export function warn(message: string): void {
  stderr.print([`${stderr.colors.yellow('warning:')} ${printable(message)}`]);
}

/** Blocks of lines with a blank line between them. An empty block is left out. */
export function paragraphs(...blocks: (readonly string[])[]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index ? ['', ...block] : block));
}

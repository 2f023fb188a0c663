import { printable } from './format.js';
import { safeToPrint, stderr } from './output.js';

const REDRAW_MS = 100;

/** Lines at the foot of the terminal that are redrawn in place. */
export interface LiveArea {
  readonly columns: number;
  show(draw: () => string[]): void;
  /** Clears the area so that ordinary output can be printed. The next redraw puts it below that output. */
  erase(): void;
  close(): void;
}

let eraseShown: (() => void) | undefined;

/** Tells of slow work, above the live area if one is shown. */
export function printProgress(message: string): void {
  eraseShown?.();
  stderr.print([stderr.colors.dim(printable(message))]);
}

/** Undefined when stderr is no terminal that can redraw. */
export async function openLiveArea(): Promise<LiveArea | undefined> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return undefined;
  const { createLogUpdate } = await import('log-update');
  // A hidden cursor would stay hidden after a kill.
  const update = createLogUpdate(process.stderr, { showCursor: true });
  let timer: NodeJS.Timeout | undefined;
  return {
    get columns() {
      return process.stderr.columns || 80;
    },
    show(draw) {
      eraseShown = update.clear;
      timer = setInterval(() => update(safeToPrint(['', ...draw()].join('\n'))), REDRAW_MS).unref();
    },
    erase: () => update.clear(),
    close() {
      clearInterval(timer);
      update.clear();
    },
  };
}

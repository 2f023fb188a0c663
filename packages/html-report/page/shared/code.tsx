import { counted } from '@bench/core/figures';
import { literally } from '@bench/core/transcript';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Text } from '../../src/data.js';
import type { Tone } from './parts.js';
import { messageOf } from './source.js';

/** A folded text shows this much of each end. The end says more, as when tests fail. */
const START = { lines: 6, length: 600 };
const END = { lines: 12, length: 1200 };
/** Messages, which are there to be read, fold this many times later. */
const PROSE_ROOM = 4;
const MAX_MARKS = 200;

interface CodeProps {
  text: Text;
  syntax?: 'shell' | 'diff' | 'prose';
  /** Gives all of a text that was cut. */
  load?(): Promise<Text>;
  /** Opens the text, and marks this in it. */
  find?: string;
}

/** Long text folds to its two ends, and opens whole. */
export function Code({ text: given, syntax, load, find }: CodeProps): VNode {
  const [isOpen, setOpen] = useState(Boolean(find));
  const [loaded, setLoaded] = useState<Text>();
  const [error, setError] = useState('');
  const block = useRef<HTMLPreElement>(null);
  const text = loaded ?? given;
  const isCut = typeof text !== 'string';
  useEffect(() => {
    if (isOpen && isCut) load?.().then(setLoaded, (cause: unknown) => setError(messageOf(cause)));
  }, [isOpen, isCut]);
  useEffect(() => {
    if (find && !isCut) block.current?.querySelector('mark')?.scrollIntoView({ block: 'center' });
  }, [find, isCut]);

  const ends = useMemo(() => foldedEnds(text, syntax === 'prose' ? PROSE_ROOM : 1), [text, syntax]);
  const [start, end] = isOpen || !ends ? (isCut ? [text.start, text.end] : [text]) : ends;
  const hidden = text.length - start.length - (end?.length ?? 0);
  const isLost = isCut && !load && (isOpen || !ends);
  const drawn = (part: string): ComponentChildren => (syntax === 'diff' ? diffLines(part, find) : marked(part, find));
  return (
    <div class="code">
      <pre
        ref={block}
        class={[syntax, isOpen && ends && 'whole'].filter(Boolean).join(' ')}
        tabIndex={isOpen && ends ? 0 : undefined}
      >
        {drawn(start)}
        {end !== undefined && (
          <>
            <span class="gap">
              ⋯ {counted(hidden, 'character')} {isLost ? "left out; the trial's folder has them" : 'folded'} ⋯
            </span>
            {drawn(end)}
          </>
        )}
      </pre>
      {ends && (
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Fold' : isCut && !load ? 'Show more' : `Show all ${counted(text.length, 'character')}`}
        </button>
      )}
      {error && <small class="toned bad"> {error}</small>}
    </div>
  );
}

/** Undefined for a text that is short enough to stand as it is. */
function foldedEnds(text: Text, room: number): [string, string] | undefined {
  const [first, last] = typeof text === 'string' ? [text, text] : [text.start, text.end];
  const start = first
    .slice(0, START.length * room)
    .split('\n')
    .slice(0, START.lines * room)
    .join('\n');
  const end = last
    .slice(-END.length * room)
    .split('\n')
    .slice(-END.lines * room)
    .join('\n');
  const between = typeof text === 'string' ? text.slice(start.length, -end.length || undefined) : undefined;
  const isWorthIt = between === undefined || between.length > START.length || between.split('\n').length > START.lines;
  return isWorthIt ? [start, end] : undefined;
}

export function marked(text: string, find = ''): ComponentChildren {
  if (!find) return text;
  const parts: ComponentChildren[] = [];
  let from = 0;
  for (const match of text.matchAll(new RegExp(literally(find), 'gi'))) {
    parts.push(text.slice(from, match.index), <mark>{match[0]}</mark>);
    from = match.index + match[0].length;
    if (parts.length === 2 * MAX_MARKS) break;
  }
  return [...parts, text.slice(from)];
}

/** An element for each run of lines of one kind. */
function diffLines(text: string, find?: string): VNode[] {
  // Inside a hunk, `--- x` is the removal of the line `-- x`, and no file's name.
  let isHeader = /^(diff |--- .*\n\+\+\+ )/.test(text);
  const runs: { tone: Tone | undefined; lines: string[] }[] = [];
  for (const line of text.replace(/\n$/, '').split('\n')) {
    if (/^(diff |@@)/.test(line)) isHeader = !line.startsWith('@@');
    const isPlain = /^(diff |index |@@|\\ |\*\*\* )/.test(line) || (isHeader && /^(\+\+\+|---) /.test(line));
    const tone = isPlain ? 'plain' : line.startsWith('+') ? 'good' : line.startsWith('-') ? 'bad' : undefined;
    const last = runs.at(-1);
    if (last && last.tone === tone) last.lines.push(line);
    else runs.push({ tone, lines: [line] });
  }
  return runs.map(({ tone, lines }, index) => (
    <span key={index} class={tone}>
      {marked(lines.join('\n'), find)}
    </span>
  ));
}

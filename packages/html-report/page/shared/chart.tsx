import { type PlotOptions, plot } from '@observablehq/plot';
import { createContext, type VNode } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';

/** Legible on both backgrounds. */
const COLOURS = [
  '#4269d0',
  '#e08a1e',
  '#1f9e89',
  '#c9569b',
  '#8b62d9',
  '#d9573d',
  '#5b9bd5',
  '#7d9a2d',
  '#9c6b4e',
  '#8a909b',
];

export const coloursFor =
  (arms: string[]) =>
  (arm: string): string =>
    COLOURS[arms.indexOf(arm) % COLOURS.length] ?? 'currentColor';

/** An arm has one colour on the whole page. */
export const ArmColours = createContext(coloursFor([]));

export const shortened = (name: string, length: number): string =>
  name.length > length ? `${name.slice(0, length / 2 - 1)}…${name.slice(-length / 2)}` : name;

export function ArmName({ name }: { name: string }): VNode {
  const colour = useContext(ArmColours)(name);
  return (
    <span>
      <span class="swatch" style={{ background: colour }} />
      {name}
    </span>
  );
}

/** Drawn at the width that it is given, so that its text keeps its size on a phone. */
export function Chart({ title, options }: { title: string; options(width: number): PlotOptions }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!element) return;
    let drawnAt = 0;
    const draw = (): void => {
      const width = element.clientWidth;
      if (width === drawnAt) return;
      drawnAt = width;
      element.replaceChildren(plot({ width, style: { fontSize: '12px', fontFamily: 'inherit' }, ...options(width) }));
    };
    draw();
    const observer = new ResizeObserver(() => requestAnimationFrame(draw));
    observer.observe(element);
    return () => observer.disconnect();
  }, [options]);
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <div ref={holder} class="chart" role="img" aria-label={title} />
    </figure>
  );
}

/** For each point, how many places it moves from where it lies, so that those with the same key stand side by side. */
export function sideBySide<Point>(points: readonly Point[], keyOf: (point: Point) => string): number[] {
  const groups = new Map<string, number[]>();
  for (const [index, point] of points.entries()) groups.set(keyOf(point), [...(groups.get(keyOf(point)) ?? []), index]);
  const shifts = points.map(() => 0);
  for (const group of groups.values())
    for (const [place, index] of group.entries()) shifts[index] = place - (group.length - 1) / 2;
  return shifts;
}

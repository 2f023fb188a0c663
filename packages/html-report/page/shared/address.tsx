// All that the page shows is named in its address, after the `#`, so a link and a reload show the same.
import type { AnchorHTMLAttributes, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

type Name =
  | ('theme' | 'section' | 'run' | 'versus' | 'view' | 'mock' | 'search')
  | ('arm' | 'against' | 'task' | 'suite' | 'show' | 'cause' | 'trend')
  | ('trial' | 'beside' | 'line' | 'find');

/** An empty value takes the name out of the address. */
export type Changes = Partial<Record<Name, string>>;

const NO_TRIAL: Changes = { trial: '', beside: '', line: '', find: '' };
/** The state of an entry in the browser's history that has the same screen, with no trial open, before it. */
const OVER_SCREEN = 'over a screen';

const current = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

function hashOf(changes: Changes, base = current()): string {
  for (const [name, value] of Object.entries(changes)) {
    if (value) base.set(name, value);
    else base.delete(name);
  }
  return `#${String(base).replaceAll('%2F', '/')}`;
}

function announce(): void {
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useAddress(name: Name): string {
  const [value, setValue] = useState(current().get(name) ?? '');
  useEffect(() => {
    const read = (): void => setValue(current().get(name) ?? '');
    read();
    addEventListener('hashchange', read);
    return () => removeEventListener('hashchange', read);
  }, [name]);
  return value;
}

/** For a filter or a choice, which Back does not undo. */
export function change(changes: Changes): void {
  history.replaceState(history.state, '', hashOf(changes));
  announce();
}

export function openTrial(changes: Changes): void {
  history.pushState(OVER_SCREEN, '', hashOf({ ...NO_TRIAL, ...changes }));
  announce();
}

export function closeTrial(): void {
  if (history.state === OVER_SCREEN) history.back();
  else change(NO_TRIAL);
}

/** After a link to a trial, Back closes the trial too. */
export function putScreenUnderTrial(): void {
  if (!current().has('trial') || history.state === OVER_SCREEN) return;
  const { hash } = location;
  history.replaceState(null, '', hashOf(NO_TRIAL));
  history.pushState(OVER_SCREEN, '', hash);
}

/** The address of another of the viewer's screens, to which only the theme carries over. */
export function screenAt(changes: Changes): string {
  return hashOf({ ...changes, theme: current().get('theme') ?? '' }, new URLSearchParams());
}

/** A link within this screen. */
export function Link({ to, ...rest }: { to: Changes } & AnchorHTMLAttributes<HTMLAnchorElement>): VNode {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    (to.trial ? openTrial : change)(to);
    if (to.section) showSection(to.section);
  };
  return <a {...rest} href={hashOf(to)} onClick={follow} />;
}

export function showSection(id: string): void {
  const section = document.getElementById(id);
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

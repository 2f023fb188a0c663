import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { change, useAddress } from './address.js';
import { Choice } from './parts.js';

interface MastheadProps {
  title: string;
  about?: string;
  /** The links. */
  children: ComponentChildren;
}

export function Masthead({ title, about, children }: MastheadProps): VNode {
  const theme = useAddress('theme');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    document.title = `${title} · bench`;
  }, [theme, title]);
  return (
    <header class="masthead row spread">
      <div>
        <h1 id="top" tabIndex={-1}>
          <span class="brand">bench</span> {title}
        </h1>
        {about && <p class="muted">{about}</p>}
      </div>
      <nav class="row" aria-label="Sections">
        {children}
        <Choice
          label="Theme"
          value={theme}
          options={[
            ['', 'auto'],
            ['light', 'light'],
            ['dark', 'dark'],
          ]}
          onChoose={(chosen) => change({ theme: chosen })}
        />
      </nav>
    </header>
  );
}

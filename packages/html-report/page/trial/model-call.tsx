import { counted, dollars, grouped } from '@bench/core/figures';
import type { CallUsage } from '@bench/core/transcript';
import type { ComponentChildren, VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { Code } from '../shared/code.js';
import { type Source, TrialSource, useLoaded } from '../shared/source.js';
import { TranscriptSetting } from './setting.js';

/** The fields that hold the conversation, on each provider's wire. They are open, and the others are a click away. */
const CONVERSATION = ['messages', 'input', 'contents'];
const SHORT_LENGTH = 80;

/** A step's heading: what its model call used, and the way to what was sent. */
export function ModelCall({ usage, children }: { usage?: CallUsage; children: ComponentChildren }): VNode {
  const { sent } = useContext(TrialSource);
  const [isOpen, setOpen] = useState(false);
  const { tokens, cost_usd = null, call } = usage ?? {};
  const cached = tokens?.cache_read ? ` (${grouped(tokens.cache_read)} cached)` : '';
  return (
    <>
      <p class="turn-head">
        {children}
        {tokens && (
          <span>
            {grouped(tokens.input + tokens.cache_read + tokens.cache_write)} in{cached},{' '}
            {grouped(tokens.output + tokens.reasoning)} out
          </span>
        )}
        {cost_usd !== null && <span>{dollars(cost_usd)}</span>}
        {sent && call !== undefined && (
          <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            What was sent
          </button>
        )}
      </p>
      {isOpen && sent && call !== undefined && <Sent load={sent} call={call} />}
    </>
  );
}

function Sent({ load, call }: { load: NonNullable<Source['sent']>; call: number }): VNode {
  const { trial } = useContext(TranscriptSetting);
  const { value, error } = useLoaded(() => load(trial, call), `${trial} ${call}`);
  return (
    <section class="sent" aria-label={`Request ${call}`}>
      {!value && <p class={error ? 'toned bad' : 'muted'}>{error ?? 'Loading…'}</p>}
      {value?.map(({ name, items }) =>
        items.length <= 1 && (items[0]?.length ?? 0) <= SHORT_LENGTH ? (
          <p key={name}>
            <b>{name}</b> <code>{items[0] ?? '[]'}</code>
          </p>
        ) : (
          <details key={name} open={CONVERSATION.includes(name)}>
            <summary>
              <b>{name}</b> {items.length > 1 && <small>{counted(items.length, 'item')}</small>}
            </summary>
            {items.map((item, index) => (
              <Code key={index} text={item} />
            ))}
          </details>
        ),
      )}
    </section>
  );
}

import { progressInWords, spentInWords } from '@bench/core/figures';
import type { VNode } from 'preact';
import { Link } from '../shared/address.js';
import { Badge } from '../shared/parts.js';
import { useAnswer } from './api.js';

export function Progress({ run }: { run: string }): VNode {
  const { answer } = useAnswer('progress', { run }, () => 1000);
  return (
    <section class="card progress" aria-label="Progress" hidden={answer && answer.state !== 'running'}>
      <div class="row spread">
        <p>
          <Badge tone="live">● Running</Badge> {answer && <b>{progressInWords(answer)}</b>}
        </p>
        <p>
          {answer && `Spent so far: ${spentInWords(answer)} · `}
          <Link to={{ show: 'running', cause: '', section: 'tasks' }}>Running trials</Link>
        </p>
      </div>
      <progress max={answer?.planned} value={answer?.finished ?? 0} aria-label="Finished trials" />
    </section>
  );
}

// Shows the 512 channels of any universe that the patch fills.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { append } from '../../../core/collections';
import type { Monitor } from '../../../editor/monitor';
import { showSheet } from '../../../editor/overlays';
import type { StreamLink } from '../browser/link';
import { channelRangesOf, hasUniverses } from '../destination';
import { UNIVERSE_CHANNELS } from '../stream';
import type { LedUiState } from './state';

interface Props {
  state: LedUiState;
  monitor: Monitor;
}

export function MonitorButton(props: Props): VNode {
  const show = (): void =>
    showSheet({ title: 'Universes', name: 'universes', Content: () => <UniverseMonitor {...props} /> });
  return (
    <button title="Shows the channels of each universe" onClick={show}>
      Monitor
    </button>
  );
}

function UniverseMonitor({ state, monitor }: Props): VNode {
  void monitor.now.value;
  const [chosen, choose] = useState('');
  const universes = new Map<string, { link: StreamLink; range: [start: number, end: number, byte: number] }[]>();
  for (const link of [...state.ledOutputs.outputs.values()].flatMap(({ links }) => links)) {
    for (const range of hasUniverses(link.stream) ? channelRangesOf(link.stream) : [])
      append(universes, `Universe ${Math.floor(range[0] / UNIVERSE_CHANNELS)} · ${link.destination || 'no address'}`, {
        link,
        range,
      });
  }
  const names = [...universes.keys()].toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const name = universes.has(chosen) ? chosen : (names[0] ?? '');
  const parts = universes.get(name) ?? [];
  const cells: ({ value: number; kind: string } | undefined)[] = Array.from({ length: UNIVERSE_CHANNELS });
  for (const {
    link,
    range: [start, end, byte],
  } of parts)
    for (let at = start; at < end; at++)
      cells[at % UNIVERSE_CHANNELS] = {
        value: link.frame[byte + at - start] ?? 0,
        kind: link.stream.dark ? 'of-lamp' : 'of-strip',
      };
  const sending = parts.filter(({ link }) => link.status?.state === 'sending').length;
  return (
    <section>
      <div>
        <select aria-label="Universe" value={name} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {names.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>{' '}
        <small>
          {sending === 0 ? 'Not being sent' : sending < parts.length ? 'Only part is being sent' : 'Being sent'}. Lamps
          are amber, and strips blue.
        </small>
      </div>
      <ol aria-label="Channels" tabIndex={0}>
        {cells.map((cell, at) => (
          <li key={at} class={cell?.kind} style={{ '--level': `${(cell?.value ?? 0) / 2.55}%` }}>
            <small>{at + 1}</small>
            {cell?.value}
          </li>
        ))}
      </ol>
    </section>
  );
}

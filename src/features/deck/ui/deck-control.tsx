// The control of one of a deck's own inputs, at its live value.
import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import type { Ports, Port } from '../../../core/node/ports';
import type { PlainValue } from '../../../core/node/values';
import { nodeOf } from '../../../core/patch/schema';
import { withShownUnit } from '../../../core/show/shown-unit';
import { Control } from '../../../editor/inspector/control';
import { setParameter } from '../../../editor/inspector/set-parameter';
import { DECK_INPUTS } from '../deck-ports';
import type { DeckView } from './view';

interface Props {
  view: DeckView;
  deck: string;
  name: string;
  label: string;
}

/** Give the component a `key` that changes with the address. */
export function useLiveValue({ parts: { session, monitor } }: DeckView, address: string): PlainValue {
  return useComputed(() => {
    void [monitor.now.value, session.patch.value];
    return session.show.live.value(address);
  }).value;
}

export function DeckControl({ view, deck, name, label }: Props): VNode {
  const { session } = view.parts;
  const address = `${deck}.${name}`;
  const value = useLiveValue(view, address);
  const port = (DECK_INPUTS as Ports)[name] as Port;
  return (
    <Control
      label={label}
      port={withShownUnit(port, nodeOf(session.patch.value, deck), name)}
      address={address}
      value={typeof value === 'number' ? Number(value.toFixed(2)) : value}
      change={(next, gesture) => setParameter(session, deck, name, next, gesture)}
      retype={() => {}}
      press={() => {}}
    />
  );
}

// The MIDI panel: devices and tempo above, and the mappings beside a monitor of what comes in.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { Devices } from './devices';
import { MappingList } from './mapping-list';
import { OnScreen } from './on-screen';
import type { MidiProps } from './props';
import { SetUpSection } from './set-up';
import { TempoSection } from './tempo';
import { controlName, sentValue, sourceName } from './words';

export function MidiPanel(props: MidiProps): VNode {
  return (
    <div class="body">
      <div class="midi">
        <Devices {...props} />
        <TempoSection {...props} />
        <OnScreenSection {...props} />
        <SetUpSection {...props} />
        <div class="columns">
          <div>
            <h3>Mappings</h3>
            <MappingList {...props} />
          </div>
          <Incoming {...props} />
        </div>
      </div>
    </div>
  );
}

/** Open by default while no MIDI input is connected. */
function OnScreenSection(props: MidiProps): VNode {
  const userChoice = useSignal<boolean | undefined>(undefined);
  const open = userChoice.value ?? props.hub.ports.inputs.size === 0;
  void props.monitor.now.value;
  return (
    <details open={open}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          userChoice.value = !open;
        }}
      >
        On-screen controller
      </summary>
      {open && <OnScreen {...props} />}
    </details>
  );
}

function Incoming({ hub, monitor }: MidiProps): VNode {
  const moves = [...hub.router.recent].toReversed();
  void monitor.now.value;
  return (
    <div class="incoming" role="group" aria-label="Monitor">
      <h3>Monitor</h3>
      {moves.length === 0 && <small>Nothing has come in.</small>}
      {moves.map(([key, move]) => (
        <small key={key} title={sourceName(move)}>
          <span class="grow">{controlName(move)}</span>
          {move.channel && <span>ch {move.channel}</span>}
          <b>{sentValue(move)}</b>
        </small>
      ))}
    </div>
  );
}

// Where the tempo comes from, how a person corrects it, and where it is sent as MIDI clock.
import type { VNode } from 'preact';
import { definitionOf } from '../../../core/compile/definitions';
import { nameOf } from '../../../core/node/names';
import { wrap } from '../../../core/node/values';
import { setTempo } from '../../../core/patch/edits';
import { nodeOf } from '../../../core/patch/schema';
import type { Tempo } from '../../../core/show/tempo';
import { BeatButtons, hearingOf } from '../../../editor/panels/beat-buttons';
import { sameDevice } from '../mapping/names';
import type { MidiProps } from './props';

const CLOCK_WORDS: Record<Tempo['clock'], string> = {
  internal: '',
  locked: ', in time',
  stopped: ', stopped',
  silent: ', no clock: running on',
};
/** No device's name begins with this, so it marks the options that are nodes. */
const NODE_MARK = '\n';

export function TempoSection(props: MidiProps): VNode {
  const { hub, session, monitor } = props;
  const { show, catalog } = session;
  const { bpm, beat } = show.tempo;
  const patch = session.patch.value;
  const { clock, sound } = patch.tempo ?? {};
  const devices = new Set([...hub.ports.inputs.keys(), ...(clock === undefined ? [] : [clock])]);
  const listeners = show
    .names()
    .filter(
      (id) => definitionOf(patch, catalog, id)?.outputs.confidence && definitionOf(patch, catalog, id)?.outputs.bpm,
    );
  const choose = (value: string): void =>
    session.edit((draft) =>
      setTempo(
        draft,
        value.startsWith(NODE_MARK)
          ? { clock: undefined, sound: value.slice(1) }
          : { clock: value || undefined, sound: undefined },
      ),
    );
  void monitor.now.value;
  return (
    <>
      <div class="row pace">
        <select
          aria-label="Tempo source"
          value={clock ?? (listeners.includes(sound ?? '') ? NODE_MARK + sound : '')}
          disabled={session.locked.value}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">{show.tempo.tempoMap ? 'The timeline’s tempo track' : 'Internal tempo'}</option>
          {[...devices].map((name) => (
            <option key={name} value={name}>
              Clock from {name}
            </option>
          ))}
          {listeners.map((id) => (
            <option key={id} value={NODE_MARK + id}>
              The beat that {nameOf(nodeOf(patch, id) ?? { type: id })} hears
            </option>
          ))}
        </select>
        <span>
          {bpm.toFixed(1)} <small>bpm{stateOf(show.tempo)}</small>
        </span>
        <small class="grow meter">
          Bar {Math.floor(beat / show.tempo.beatsPerBar) + 1}, beat {Math.floor(wrap(beat, show.tempo.beatsPerBar)) + 1}
        </small>
      </div>
      <BeatButtons show={show} />
      <ClockOutput {...props} />
    </>
  );
}

function stateOf({ clock, located, heard, leader }: Tempo): string {
  if (heard && leader === 'sound') return `, ${hearingOf(heard).words.toLowerCase()}`;
  return clock === 'locked' && !located ? ', at its tempo: restart it to find its beat' : CLOCK_WORDS[clock];
}

function ClockOutput({ hub, session, monitor }: MidiProps): VNode | null {
  const { sendTo } = session.patch.value.tempo ?? {};
  const present = [...hub.ports.outputs.keys()];
  const output = sendTo === undefined ? undefined : sameDevice(sendTo, present);
  const choose = (name: string | undefined): void => {
    session.edit((draft) => setTempo(draft, { sendTo: name }));
    if (name) hub.enable(name);
  };
  void monitor.now.value;
  if (present.length === 0 && sendTo === undefined) return null;
  return (
    <div class="row pace">
      <select
        aria-label="Send MIDI clock"
        value={sendTo ?? ''}
        disabled={session.locked.value}
        onChange={(event) => choose(event.currentTarget.value || undefined)}
      >
        <option value="">Send no clock</option>
        {[...new Set([...present, ...(sendTo === undefined ? [] : [sendTo])])].map((name) => (
          <option key={name} value={name}>
            Send clock to {name}
          </option>
        ))}
      </select>
      {sendTo !== undefined && (
        <small>
          {output === undefined
            ? 'Not connected.'
            : hub.clockOutput
              ? session.show.tempo.isRunning && !monitor.paused.value
                ? 'Sending.'
                : 'Stopped.'
              : 'Not sending yet.'}
        </small>
      )}
      {output !== undefined && !hub.clockOutput && <button onClick={() => hub.enable(output)}>Send it</button>}
    </div>
  );
}

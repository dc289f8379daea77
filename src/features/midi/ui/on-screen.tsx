// A controller on screen. It sends the bytes that hardware would, under its own name or that of a missing device.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Slider } from '../../../editor/inspector/slider';
import { ON_SCREEN } from '../browser/node-port';
import { clickOf, isEndless } from '../mapping/decoder';
import { encodeMidi, type MidiKind } from '../messages';
import { keyOf, modeOf, type MidiControl, type Mapping } from '../sections';
import type { MidiProps } from './props';
import { controlName } from './words';

const FADER_RANGE = { min: 0, max: 127, slider: [0, 127], integer: true } as const;
const BUILT_IN_CONTROLS: readonly MidiControl[] = [
  ...[21, 22, 23, 24].map((number) => ({ kind: 'cc', number }) as const),
  ...[36, 37, 38, 39].map((number) => ({ kind: 'note', number }) as const),
].map((control) => ({ ...control, device: ON_SCREEN, channel: 1 }));

interface Widget {
  control: MidiControl;
  /** The first of its mappings. */
  mapped?: readonly [id: string, mapping: Mapping];
}

export function OnScreen(props: MidiProps): VNode {
  const { hub, session } = props;
  const widgets = new Map<string, Widget>(BUILT_IN_CONTROLS.map((control) => [keyOf(control), { control }]));
  for (const mapped of Object.entries(session.patch.value.mappings ?? {})) {
    const { kind, device = ON_SCREEN, channel = 1, number } = mapped[1];
    const control = { kind, device, channel, number };
    const missing = device === ON_SCREEN || hub.router.resolvedDevices.get(device) === undefined;
    if (kind !== 'osc' && missing && !widgets.get(keyOf(control))?.mapped)
      widgets.set(keyOf(control), { control, mapped });
  }
  void props.monitor.now.value;
  return (
    <div class="on-screen" role="group" aria-label={ON_SCREEN}>
      {[...widgets].map(([key, widget]) => (
        <ControlWidget key={key} {...props} {...widget} />
      ))}
    </div>
  );
}

function ControlWidget({ hub, controls, monitor, control, mapped }: MidiProps & Widget): VNode {
  const { kind, device = ON_SCREEN, channel = 1, number } = control;
  const sent = useSignal(0);
  const [id = '', mapping] = mapped ?? [];
  const knob = mapping && controls.knob(mapping.target);
  const position = knob && knob.kind !== 'trigger' ? hub.router.binding(id)?.position(knob) : undefined;
  const mode = modeOf(mapping ?? control);
  const name = controlName(control);
  const title = [device, knob?.label].filter(Boolean).join(': ');
  void monitor.now.value;

  const send = (byte: number): void => {
    const value = (kind === 'program' && number !== undefined ? number : byte) / 127;
    for (const bytes of encodeMidi({ kind: kind as MidiKind, channel, number, value })) hub.receive(device, bytes);
    sent.value = byte;
  };

  if (isEndless(mode)) {
    return (
      <div class="endless" title={title}>
        <button aria-label={`${name} down`} onClick={() => send(clickOf(mode, false))}>
          −
        </button>
        <button aria-label={`${name} up`} onClick={() => send(clickOf(mode, true))}>
          {name} +
        </button>
      </div>
    );
  }
  if (kind === 'program' ? number !== undefined : mode !== 'absolute' || knob?.kind === 'trigger') {
    const play = (down: boolean): void => void ((down || kind !== 'program') && send(down ? 127 : 0));
    return <Pad name={name} title={title} lit={(position ?? 0) > 0.5} play={play} />;
  }
  const shown =
    position === undefined || hub.router.learner || kind === 'program' ? sent.value : Math.round(127 * position);
  const slide = (byte: number): void => {
    // The slider shows the target's value, like a motor fader. Sending that value first picks the target up.
    if (shown !== sent.value) send(shown);
    if (byte !== sent.value) send(byte);
  };
  return (
    <div title={title}>
      <Slider label={name} prefix={name} value={shown} range={FADER_RANGE} change={slide} />
    </div>
  );
}

function Pad(props: { name: string; title: string; lit: boolean; play(down: boolean): void }): VNode {
  const held = useRef(false);
  const hold = (down: boolean): void => {
    if (down === held.current) return;
    held.current = down;
    props.play(down);
  };
  const key = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    event.stopPropagation();
    hold(event.type === 'keydown');
  };
  useEffect(() => () => hold(false), []);
  return (
    <button
      class={props.lit ? 'glows' : undefined}
      title={props.title}
      onPointerDown={({ currentTarget, pointerId }) => {
        currentTarget.setPointerCapture(pointerId);
        hold(true);
      }}
      onLostPointerCapture={() => hold(false)}
      onKeyDown={key}
      onKeyUp={key}
      onBlur={() => hold(false)}
      // A screen reader sends the click alone.
      onClick={({ detail }) => detail === 0 && [true, false].forEach(hold)}
    >
      <span class="grow">{props.name}</span>
    </button>
  );
}

// What a phone may see and play. A target that is not listed here cannot be reached through the remote.
import { titleOf } from '../../core/node/names';
import { limit } from '../../core/node/params';
import type { Port } from '../../core/node/ports';
import { clamp } from '../../core/node/values';
import { nodeOf, splitAddress } from '../../core/patch/schema';
import { exposedOf } from '../../core/show/exposed';
import type { Show } from '../../core/show/show';
import { withShownUnit } from '../../core/show/shown-unit';
import { inOrder } from '../cues';
import { deckGroups } from '../deck';
import type { RemoteControl, RemoteGroup, RemoteMove } from './protocol';

/** The name by which the inspector says who holds a parameter. */
const HOLDER = 'Remote';
const COLOUR_PARTS = ['r', 'g', 'b'];
const MOST_CONTROLS = 2000;

function controlOf(show: Show, target: string, label: string, more?: Partial<RemoteControl>): RemoteControl[] {
  const knob = show.knob(target);
  if (!knob) return [];
  const { min, max, slider, curve, integer } = knob.range;
  const port = show.live.port(target);
  const { node, param } = splitAddress(target);
  const shown = port && withShownUnit(port, nodeOf(show.patch, node), param);
  const { unit } = shown?.kind === 'number' ? shown : knob.range;
  const options = port?.kind === 'choice' ? port.options.map(String) : undefined;
  return [
    {
      target,
      label,
      kind: knob.kind,
      value: knob.get(),
      range: { min, max, slider, curve, integer, unit },
      options,
      launchState: knob.launchState?.(),
      ...more,
    },
  ];
}

function controlsOf(show: Show, address: string, label: string, port: Port): RemoteControl[] {
  const parts = (letters: readonly string[]): RemoteControl[] =>
    letters.flatMap((part) => controlOf(show, `${address}.${part}`, `${label} ${part}`));
  if (port.kind === 'vector') return parts(['x', 'y', 'z']);
  if (port.kind === 'colour' && port.numbers) return parts(COLOUR_PARTS);
  if (port.kind !== 'colour' && port.kind !== 'field') return controlOf(show, address, label);
  const value = parts(COLOUR_PARTS).reduce((word, part) => 256 * word + Math.round(255 * clamp(part.value, 0, 1)), 0);
  return controlOf(show, `${address}.r`, label, { target: address, kind: 'colour', value });
}

/** `cue` is the number of the cue that has been reached. */
export function groupsOf(show: Show, cue: number): RemoteGroup[] {
  const { patch, catalog } = show;
  const list = (...entries: (readonly [target: string, label: string])[]): RemoteControl[] =>
    entries.flatMap((entry) => controlOf(show, ...entry));
  const cues = inOrder(patch.cues).flatMap(([id, { name }], at) =>
    controlOf(show, `/cue/${id}`, `${at + 1}  ${name ?? ''}`.trim(), {
      launchState: at + 1 === cue ? 'playing' : 'loaded',
    }),
  );
  const groups: RemoteGroup[] = [
    { tab: 'Master', title: '', controls: list(['/master', 'Master'], ['/blackout', 'Blackout']) },
    ...exposedOf(patch, catalog).map(({ id, title, ports }): RemoteGroup => ({
      tab: 'Controls',
      title,
      controls: ports.flatMap(([name, port]) => controlsOf(show, `${id}.${name}`, port.title ?? titleOf(name), port)),
    })),
    {
      tab: 'Presets',
      title: '',
      controls: inOrder(patch.presets).flatMap(([id, { name }]) => list([`/preset/${id}`, name])),
    },
    { tab: 'Cues', title: '', controls: cues.length > 0 ? list(['/back', 'Back'], ['/go', 'Go']) : [] },
    { tab: 'Cues', title: 'Jump to', controls: cues },
    ...deckGroups(show).map(({ title, targets }): RemoteGroup => ({ tab: 'Deck', title, controls: list(...targets) })),
  ];
  let count = 0;
  return groups.filter(({ controls }) => controls.length > 0 && (count += controls.length) <= MOST_CONTROLS);
}

/** Does nothing unless the target is in `groups`. A number is held to its slider. */
export function playMove(show: Show, groups: readonly RemoteGroup[], { target, value }: RemoteMove): void {
  const control = groups.flatMap(({ controls }) => controls).find((each) => each.target === target);
  if (!control) return;
  const [min, max] = control.range.slider;
  if (control.kind !== 'colour') return show.knob(target)?.set(limit(value, { ...control.range, min, max }), HOLDER);
  for (const [at, part] of COLOUR_PARTS.entries())
    show.knob(`${target}.${part}`)?.set(((value >> (16 - 8 * at)) & 0xff) / 255, HOLDER);
}

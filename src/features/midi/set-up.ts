// The controller set-up: mappings that belong to this machine, and play whichever patch is open.
import * as v from 'valibot';
import { Memo } from '../../core/node/memo';
import type { ControlApi, Knob } from '../../core/show/control-api';
import { exposedOf, exposedWithin } from '../../core/show/exposed';
import { accessorOf, UNIT } from '../../core/show/knobs';
import type { SetUp } from './mapping/router';
import { mappingSchema } from './sections';

const KNOBS = 8;

export const SET_UP_TARGETS: readonly (readonly [target: string, label: string])[] = [
  ['/master', 'Master'],
  ['/blackout', 'Blackout'],
  ['/go', 'Go'],
  ...Array.from({ length: KNOBS }, (_, index) => [`/knob/${index + 1}`, `Knob ${index + 1}`] as const),
];

/** Stands in for a knob that the open patch does not have. */
const NO_KNOB: Knob = { kind: 'number', label: 'Nothing', range: UNIT, get: () => 0, set: () => {} };

/** `stored` is the local setting. Whatever in it is no mapping of the set-up's is left out. */
export function setUpOf(stored: unknown, controls: ControlApi): SetUp {
  const exposed = new Memo<string[]>();
  return {
    mappings: (Array.isArray(stored) ? stored : []).filter(
      (mapping) => v.is(mappingSchema, mapping) && SET_UP_TARGETS.some(([target]) => target === mapping.target),
    ),
    knob(number) {
      const playing = controls.nested?.playing() ?? [];
      const targets = exposed.get([controls.patch, playing], () => exposedTargets(controls, playing));
      return controls.knob(targets[number - 1] ?? '') ?? NO_KNOB;
    },
  };
}

/** Those of the patches that play in a deck come first, from the last to be launched. */
function exposedTargets({ patch, catalog }: ControlApi, playing: readonly string[]): string[] {
  const groups = [...playing.flatMap((id) => exposedWithin(patch, catalog, id)), ...exposedOf(patch, catalog)];
  return groups.flatMap(({ id, ports }) =>
    ports.flatMap(([name, port]) => {
      const parts =
        port.kind === 'vector' ? ['x', 'y'] : port.kind === 'colour' || port.kind === 'field' ? ['hue'] : [undefined];
      return parts.flatMap((part) => (accessorOf(port, part) ? `${id}.${name}${part ? `.${part}` : ''}` : []));
    }),
  );
}

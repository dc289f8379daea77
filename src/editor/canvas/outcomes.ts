// What each gesture on the graph does to the patch.
import { placeOf, valueAt } from '../../core/node/slider';
import { clamp } from '../../core/node/values';
import { socketKind } from '../../core/node/wiring';
import { setParam } from '../../core/patch/edits';
import { setParameter } from '../inspector/set-parameter';
import type { Nesting } from '../moves/nesting';
import type { Patching } from '../moves/patching';
import { kindAt, portAt, type WireEnd } from '../moves/wires';
import type { Viewing } from '../previews/viewing';
import type { Session } from '../session';
import type { GestureHandlers } from './gestures';
import type { View } from './view';

export interface GestureTargets {
  session: Session;
  patching: Patching;
  nesting: Nesting;
  viewing: Viewing;
}
export type OfferNodes = (event: PointerEvent, loose?: WireEnd) => void;

/** The drag that takes a number across its slider. */
const TRAVEL_PIXELS = 240;
const LEAST_FRAME = 80;

export function gestureHandlers(
  view: View,
  { session, patching, nesting, viewing }: GestureTargets,
  offerNodes: OfferNodes,
): Omit<GestureHandlers, 'menu'> {
  const { catalog, show } = session;
  return {
    select: (ids) => session.select(ids),
    move: (places, onto) => patching.move(places, onto),
    canSit: (node, onto) => patching.seat(node, onto) !== undefined,
    pickUp: (loose) => {
      const port = loose.side === 'input' ? portAt(session.patch.value, catalog, loose) : undefined;
      const kind = port ? socketKind(port) : kindAt(session.patch.value, catalog, loose);
      return { kind, fits: (end) => patching.fits(loose, end) };
    },
    drop: ({ loose, aim, lifted }, over, event) => {
      if (aim) patching.join(loose, aim, lifted);
      else if (over) patching.joinNode(loose, over, [event.clientX, event.clientY], lifted);
      else if (lifted) patching.unwire(lifted);
      else if (document.elementFromPoint(event.clientX, event.clientY) === view.canvas) offerNodes(event, loose);
    },
    scrub: ({ id, card }, name) => {
      const range = card.inputs.find((input) => input.name === name)?.knob ?? { slider: [0, 1] as const };
      const start = placeOf(Number(show.live.value(`${id}.${name}`)), range);
      const drag = { place: start };
      return ([across], fine) => {
        drag.place = clamp(
          drag.place + across / TRAVEL_PIXELS / (fine ? 10 : 1),
          Math.min(0, start),
          Math.max(1, start),
        );
        setParameter(session, id, name, valueAt(drag.place, range, fine), drag);
        view.draw();
      };
    },
    resize: ({ id, card }) => {
      const size = { width: card.size[0], height: card.size[1] };
      return ([across, down]) => {
        size.width = size.width + across / view.ds.scale;
        size.height = size.height + down / view.ds.scale;
        session.edit((patch) => {
          for (const [side, length] of Object.entries(size))
            setParam(patch, id, side, Math.max(LEAST_FRAME, Math.round(length)));
        }, size);
      };
    },
    open: (event, node, knob) => {
      if (!node) offerNodes(event);
      else if (knob) typeInto(viewing, `${node.id}.${knob}`);
      else if (node.card.shape === 'subpatch') nesting.enter(node.id);
      else if (node.card.outputs.length > 0) viewing.large.value = true;
    },
  };
}

/** Opens the inspector's box for a number. */
function typeInto(viewing: Viewing, address: string): void {
  viewing.tab.value = 'Inspector';
  setTimeout(() => {
    const slider = document.querySelector<HTMLElement>(`.inspector [data-target="${CSS.escape(address)}"]`);
    slider?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  });
}

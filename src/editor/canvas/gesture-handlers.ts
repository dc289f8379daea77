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
import { canEnter } from '../session/selection';
import type { GestureHandlers } from './gestures';
import type { View } from './view';

export interface GestureTargets {
  session: Session;
  patching: Patching;
  nesting: Nesting;
  viewing: Viewing;
}
export type OfferNodes = (event: PointerEvent, anchor?: WireEnd) => void;

/** The length of drag that moves a number from one end of its slider to the other. */
const TRAVEL_PIXELS = 240;
const MIN_FRAME_SIZE = 80;

export function gestureHandlers(
  view: View,
  { session, patching, nesting, viewing }: GestureTargets,
  offerNodes: OfferNodes,
): Omit<GestureHandlers, 'menu'> {
  const { catalog, show } = session;
  return {
    select: (ids) => session.select(ids),
    move: (places, onto) => patching.move(places, onto),
    canSplice: (node, onto) => patching.splicePorts(node, onto) !== undefined,
    startWire: (anchor) => {
      const port = anchor.side === 'input' ? portAt(session.patch.value, catalog, anchor) : undefined;
      const kind = port ? socketKind(port) : kindAt(session.patch.value, catalog, anchor);
      return { kind, fits: (end) => patching.fits(anchor, end) };
    },
    dropWire: ({ anchor, targetSocket, detachedInput }, over, event) => {
      if (targetSocket) patching.join(anchor, targetSocket, detachedInput);
      else if (over) patching.joinNode(anchor, over, [event.clientX, event.clientY], detachedInput);
      else if (detachedInput) patching.unwire(detachedInput);
      else if (document.elementFromPoint(event.clientX, event.clientY) === view.canvas) offerNodes(event, anchor);
    },
    scrub: ({ id, card }, name) => {
      const range = card.inputs.find((input) => input.name === name)?.knob ?? { slider: [0, 1] as const };
      const start = placeOf(Number(show.live.value(`${id}.${name}`)), range);
      const drag = { place: start };
      return ([dx], fine) => {
        drag.place = clamp(drag.place + dx / TRAVEL_PIXELS / (fine ? 10 : 1), Math.min(0, start), Math.max(1, start));
        setParameter(session, id, name, valueAt(drag.place, range, fine), drag);
        view.draw();
      };
    },
    resize: ({ id, card }) => {
      const size = { width: card.size[0], height: card.size[1] };
      return ([dx, dy]) => {
        size.width += dx / view.ds.scale;
        size.height += dy / view.ds.scale;
        session.edit((patch) => {
          for (const [side, length] of Object.entries(size))
            setParam(patch, id, side, Math.max(MIN_FRAME_SIZE, Math.round(length)));
        }, size);
      };
    },
    open: (event, node, knob) => {
      if (!node) offerNodes(event);
      else if (knob) openNumberEntry(viewing, `${node.id}.${knob}`);
      else if (canEnter(session.patch.value, catalog, node.id)) nesting.enter(node.id);
      else if (node.card.outputs.length > 0) viewing.large.value = true;
    },
  };
}

/** Opens the text entry of a number's slider in the inspector. */
function openNumberEntry(viewing: Viewing, address: string): void {
  viewing.tab.value = 'Inspector';
  setTimeout(() => {
    const slider = document.querySelector<HTMLElement>(`.inspector [data-target="${CSS.escape(address)}"]`);
    slider?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  });
}

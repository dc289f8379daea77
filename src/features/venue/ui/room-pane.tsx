// The venue in 3D, over the editor's picture.
import type { VNode } from 'preact';
import { useRef, useState, useEffect } from 'preact/hooks';
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import { ARROW_STEPS } from '../../../editor/arrow-keys';
import { Mount } from '../../../editor/panels/parts';
import { loadLedPoints } from '../../leds/runtime';
import { atlasOf, RoomView } from '../browser/room-view';
import type { Venue } from '../venue';
import type { VenueParts } from './parts';
import './venue.css';

const ORBIT_RADIANS = 0.1;

export function RoomPane({ session, monitor, projector, lights }: VenueParts): VNode {
  const [view, setView] = useState<RoomView>();
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const memo = new Memo<Venue>();
    const source = {
      display: 0,
      get venue() {
        return memo.get([projector.venue], () => atlasOf(projector.venue));
      },
    };
    const tap = projector.tap(source);
    let room: RoomView | undefined;
    const loading = loadLedPoints().then((Points) => setView((room = new RoomView(Points))));
    const stop = monitor.afterFrame(() => {
      const { clientWidth = 0, clientHeight = 0 } = pane.current ?? {};
      const size = [clientWidth, clientHeight].map((side) =>
        Math.max(1, Math.round(side * devicePixelRatio)),
      ) as unknown as Size;
      if (!document.hidden)
        room?.draw(
          source.venue,
          tap.frame()?.canvas,
          session.show.scheduler.instanceContext.stage,
          [...lights()],
          size,
        );
    });
    return () => {
      stop();
      tap.close();
      void loading.then(() => room?.dispose());
    };
  }, [projector]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const [x, y] = ARROW_STEPS[event.key] ?? [];
    if (x === undefined || y === undefined) return;
    event.preventDefault();
    view?.orbit(-x * ORBIT_RADIANS, y * ORBIT_RADIANS);
  };
  return (
    <div
      ref={pane}
      class="room-view"
      role="group"
      aria-label="The venue. The arrow keys turn it."
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {view && <Mount element={view.canvas} name="view" />}
    </div>
  );
}

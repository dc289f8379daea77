// Puts each display's pad over its picture, in its own window, while the test card or the handles are on.
import { render } from 'preact';
import { DisplayPad } from './display-pad';
import type { VenueEditing } from './editing';

export function keepPadsOnProjectors(editing: VenueEditing): void {
  const { projector, monitor } = editing;
  const holders = new Map<HTMLCanvasElement, HTMLElement>();
  const removeExcept = (kept: readonly HTMLCanvasElement[]): void => {
    for (const [canvas, holder] of holders) {
      if (kept.includes(canvas)) continue;
      render(null, holder);
      holder.remove();
      holders.delete(canvas);
    }
  };
  monitor.now.subscribe(() => {
    const mode =
      editing.isOnProjector.peek() && !editing.session.locked.peek()
        ? 'projector'
        : editing.showsCard.peek() && 'names';
    const { blackout, frozen, level } = monitor.master.peek();
    const shown = mode && !blackout && !frozen && !projector.isSuspended ? projector.displays.open : [];
    removeExcept(shown.flatMap(({ canvases }) => canvases));
    for (const { index, canvases } of shown)
      for (const canvas of canvases) {
        const holder =
          holders.get(canvas) ?? canvas.ownerDocument.body.appendChild(canvas.ownerDocument.createElement('div'));
        const { left, top, width, height } = canvas.style;
        holders.set(canvas, Object.assign(holder, { className: 'on-projector', onkeydown: editing.onKeyDown }));
        Object.assign(holder.style, { left, top, width, height, opacity: level });
        render(<DisplayPad editing={editing} display={index} mode={mode || undefined} />, holder);
      }
  });
  // A blackout cannot wait for the next frame, and the windows outlive this page.
  monitor.master.subscribe(({ blackout }) => blackout && removeExcept([]));
  addEventListener('pagehide', () => removeExcept([]));
}

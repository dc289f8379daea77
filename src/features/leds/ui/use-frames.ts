// Keeps a canvas in a panel drawn.
import { useEffect } from 'preact/hooks';

/** Calls `draw` on every frame of the display, with the element's size in the screen's own pixels. */
export function useFrames(
  element: () => Element | null,
  draw: (size: readonly [number, number]) => void,
  inputs: unknown[],
): void {
  useEffect(() => {
    let request = 0;
    const frame = (): void => {
      request = requestAnimationFrame(frame);
      const { clientWidth = 0, clientHeight = 0 } = element() ?? {};
      if (clientWidth > 0 && clientHeight > 0)
        draw([Math.round(clientWidth * devicePixelRatio), Math.round(clientHeight * devicePixelRatio)]);
    };
    frame();
    return () => cancelAnimationFrame(request);
  }, inputs);
}

// A plane with y up, in which points are dragged or nudged.
import { createContext, type ComponentChildren, type VNode } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { clamp } from '../../../core/node/values';
import type { Gesture } from '../../../core/patch/history';
import type { Pair } from '../../../core/patch/schema';
import { ARROW_STEPS } from '../../../editor/arrow-keys';
import '../browser/pad.css';

interface Plane {
  bounds: readonly [left: number, bottom: number, right: number, top: number];
  /** How far an arrow key moves a point. */
  step: Pair;
}

export interface HandleMove {
  gesture: Gesture;
  /** It is being dragged without Shift, and so may snap. */
  maySnap: boolean;
  /** Alt is held. */
  isAlone: boolean;
}

export const CORNER_NAMES = ['Bottom left', 'Bottom right', 'Top right', 'Top left'];
/** With Shift, a drag moves this much more finely, and an arrow key this much further. */
const SHIFT_FACTOR = 10;

const PlaneContext = createContext<Plane>({ bounds: [0, 0, 1, 1], step: [0, 0] });

interface PadProps extends Plane {
  label: string;
  class?: string;
  aspect?: number;
  /** Lies under everything else. */
  backdrop?: ComponentChildren;
  /** SVG, in the plane's own coordinates. */
  outlines: ComponentChildren;
  children?: ComponentChildren;
}

export function Pad({ bounds, step, label, aspect, backdrop, outlines, children, ...rest }: PadProps): VNode {
  const [left, bottom, right, top] = bounds;
  return (
    <PlaneContext.Provider value={{ bounds, step }}>
      <div
        class={`mapping ${rest.class ?? ''}`}
        role="group"
        tabIndex={-1}
        aria-label={label}
        style={{ '--shape': aspect }}
      >
        {backdrop}
        <svg viewBox={`${left} ${-top} ${right - left} ${top - bottom}`} preserveAspectRatio="none" aria-hidden="true">
          <g transform="scale(1 -1)">{outlines}</g>
        </svg>
        {children}
      </div>
    </PlaneContext.Provider>
  );
}

/** A point beyond the pad is shown at its edge, where it can still be reached. */
export function usePosition([x, y]: Pair): { left: string; top: string } {
  const [left, bottom, right, top] = useContext(PlaneContext).bounds;
  return {
    left: `${100 * clamp((x - left) / (right - left), 0, 1)}%`,
    top: `${100 * clamp((top - y) / (top - bottom), 0, 1)}%`,
  };
}

/** `start` is called at the press, and returns what to do with each offset from there. Drags are relative, so nothing jumps. */
export function useDrag(start: () => (offset: Pair, move: HandleMove) => void): (event: PointerEvent) => void {
  const [left, bottom, right, top] = useContext(PlaneContext).bounds;
  return (press) => {
    if (press.button !== 0) return;
    const element = press.currentTarget as HTMLElement;
    const { width, height } = (element.closest('.mapping') as Element).getBoundingClientRect();
    const drag = start();
    const gesture = {};
    let last = press;
    let offset: Pair = [0, 0];
    const follow = (event: PointerEvent): void => {
      const scale = event.shiftKey ? 1 / SHIFT_FACTOR : 1;
      offset = [
        offset[0] + (scale * (event.clientX - last.clientX) * (right - left)) / width,
        offset[1] - (scale * (event.clientY - last.clientY) * (top - bottom)) / height,
      ];
      last = event;
      if (offset.some(Boolean)) drag(offset, { gesture, maySnap: !event.shiftKey, isAlone: event.altKey });
    };
    element.setPointerCapture(press.pointerId);
    element.addEventListener('pointermove', follow);
    element.addEventListener('lostpointercapture', () => element.removeEventListener('pointermove', follow), {
      once: true,
    });
  };
}

interface HandleProps {
  name: string;
  at: Pair;
  class?: string;
  /** A drag keeps the function that it began with. */
  move(to: Pair, move: HandleMove): void;
  remove?(): void;
  onFocusChange?(hasFocus: boolean): void;
}

export function Handle({ name, at, move, remove, onFocusChange, ...rest }: HandleProps): VNode {
  const { step } = useContext(PlaneContext);
  const nudges = useRef({});
  const onPointerDown = useDrag(
    () =>
      ([x, y], how) =>
        move([at[0] + x, at[1] + y], how),
  );
  // The keys of undo go by where the focus is.
  const removeAndKeepFocus = ({ currentTarget }: Event): void => {
    if (remove) (currentTarget as Element).parentElement?.focus();
    remove?.();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = ARROW_STEPS[event.key];
    const steps = event.shiftKey ? SHIFT_FACTOR : 1;
    if (direction)
      move([at[0] + steps * direction[0] * step[0], at[1] + steps * direction[1] * step[1]], {
        gesture: nudges.current,
        maySnap: false,
        isAlone: event.altKey,
      });
    else if (event.key === 'Delete' || event.key === 'Backspace') removeAndKeepFocus(event);
    else return;
    event.preventDefault();
    // An output window would pass the key on to the patch.
    event.stopPropagation();
  };
  const onBlur = (): void => {
    nudges.current = {};
    onFocusChange?.(false);
  };
  return (
    <div
      class={`handle ${rest.class ?? ''}`}
      style={usePosition(at)}
      role="button"
      tabIndex={0}
      aria-label={name}
      onDblClick={removeAndKeepFocus}
      onFocus={() => onFocusChange?.(true)}
      {...{ onPointerDown, onKeyDown, onBlur }}
    />
  );
}

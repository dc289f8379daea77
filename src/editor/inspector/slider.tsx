// A slider for a number: drag it, click to type, or use the arrow keys. Drags are relative, so nothing jumps.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { limit, parseNumber, quote } from '../../core/node/params';
import type { Range } from '../../core/node/ports';
import { nudged, placeOf, valueAt } from '../../core/node/slider';
import { clamp } from '../../core/node/values';
import type { Gesture } from '../../core/patch/history';
import { say } from '../overlays';
import { formatNumber } from '../words';

interface Props {
  label: string;
  value: number;
  range: Range;
  change(value: number, gesture?: Gesture): void;
  /** A letter in front of the number. */
  prefix?: string;
  /** Each new value recompiles or restarts, so a drag takes effect only when it ends. */
  costly?: boolean;
  /** The target that a controller mapped to this slider would drive. */
  target?: string;
}

interface Drag {
  x: number;
  place: number;
  /** The slider's ends, widened to hold a value that was typed beyond them. */
  bounds: [number, number];
  value?: number;
}

/** Keys that start typing a number when a slider has focus. */
export const NUMBER_KEY = /^[\d.,-]$/;
/**
 * Whether a click opens a slider's text entry. It is off during a show whose cues use number keys, which a slider that
 * was only touched must not swallow.
 */
export const clickOpensEntry = signal(true);

const SLOP_PIXELS = 3;
/** However narrow a slider is, its whole range takes at least this long a drag. */
const TRAVEL_PIXELS = 200;
const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

export function Slider({ label, value, range, change, prefix, costly, target }: Props): VNode {
  const [typing, setTyping] = useState<string>();
  const [preview, setPreview] = useState<number>();
  const drag = useRef<Drag | undefined>(undefined);
  const nudgeGesture = useRef<Gesture>({});
  const track = useRef<HTMLDivElement>(null);
  const shown = preview ?? value;

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    track.current?.setPointerCapture(event.pointerId);
    const place = placeOf(value, range);
    drag.current = { x: event.clientX, place, bounds: [Math.min(0, place), Math.max(1, place)] };
  };
  const onPointerMove = ({ clientX, shiftKey }: PointerEvent): void => {
    const active = drag.current;
    if (!active || (active.value === undefined && Math.abs(clientX - active.x) < SLOP_PIXELS)) return;
    const travel = Math.max(TRAVEL_PIXELS, track.current?.clientWidth ?? 0) * (shiftKey ? 10 : 1);
    active.place = clamp(active.place + (clientX - active.x) / travel, ...active.bounds);
    active.x = clientX;
    active.value = valueAt(active.place, range, shiftKey);
    if (costly) setPreview(active.value);
    else change(active.value, active);
  };
  const onPointerUp = ({ type }: PointerEvent): void => {
    const active = drag.current;
    drag.current = undefined;
    setPreview(undefined);
    if (!active || type === 'pointercancel') return;
    if (active.value !== undefined) change(active.value, active);
    else if (clickOpensEntry.peek()) setTyping(String(value));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    if (direction) change(nudged(value, direction, range, event.shiftKey), nudgeGesture.current);
    else if (event.key === 'Home' || event.key === 'End') change(range.slider[event.key === 'Home' ? 0 : 1]);
    else if (event.key === 'Enter') setTyping(String(value));
    else if (NUMBER_KEY.test(event.key)) setTyping(event.key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const finishEntry = (text: string | undefined, refocus: boolean): void => {
    setTyping(undefined);
    if (refocus) track.current?.focus();
    if (text === undefined || text.trim() === '') return;
    const number = parseNumber(range.unit ? text.replace(range.unit, '') : text);
    if (number === undefined)
      return say('warning', `${label} takes a number such as 0.25 or 1000, not ${quote(text)}.`);
    if (costly && number > (range.max ?? Infinity)) return say('warning', `${label} can be at most ${range.max}.`);
    if (limit(number, range) !== number)
      say('info', `${label} cannot be ${text.trim()}, so it is ${limit(number, range)}.`);
    change(limit(number, range));
  };

  const zero = range.curve ? 0 : clamp(placeOf(0, range), 0, 1);
  const place = clamp(placeOf(shown, range), 0, 1);
  return (
    <div class="number">
      <div
        ref={track}
        class="slider"
        role="slider"
        tabIndex={0}
        aria-label={label}
        data-target={target}
        aria-valuenow={shown}
        aria-valuemin={Math.min(shown, range.slider[0])}
        aria-valuemax={Math.max(shown, range.slider[1])}
        style={{ '--from': Math.min(zero, place), '--to': Math.max(zero, place), '--at': place }}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={onPointerUp}
        onDblClick={() => setTyping(String(value))}
        onKeyDown={onKeyDown}
        onBlur={() => (nudgeGesture.current = {})}
      >
        {prefix && <small>{prefix}</small>}
        <span>{formatNumber(shown)}</span>
        {range.unit && <small>{range.unit}</small>}
      </div>
      {typing !== undefined && (
        <NumberEntry label={label} start={typing} selectAll={typing === String(value)} onDone={finishEntry} />
      )}
    </div>
  );
}

interface NumberEntryProps {
  label: string;
  start: string;
  /** Selects the text, so that typing replaces it. */
  selectAll: boolean;
  onDone(text: string | undefined, refocus: boolean): void;
}

function NumberEntry({ label, start, selectAll, onDone }: NumberEntryProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const finished = useRef(false);
  const finish = (text: string | undefined, refocus: boolean): void => {
    if (finished.current) return;
    finished.current = true;
    onDone(text, refocus);
  };
  useLayoutEffect(() => {
    const box = input.current as HTMLInputElement;
    box.value = start;
    box.focus();
    if (selectAll) box.select();
  }, []);
  return (
    <input
      ref={input}
      aria-label={label}
      inputMode="decimal"
      onBlur={(event) => finish(event.currentTarget.value, false)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        finish(event.key === 'Enter' ? event.currentTarget.value : undefined, true);
      }}
    />
  );
}

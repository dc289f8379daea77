// A number: drag it, click to type it, or use the arrow keys. A drag starts from the value, so nothing jumps.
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
  /** What a controller would be mapped to. */
  target?: string;
}

interface Drag {
  x: number;
  place: number;
  /** The slider's ends, widened to hold a value that was typed beyond them. */
  bounds: [number, number];
  value?: number;
}

/** Typed on a slider, these begin a number. */
export const NUMBER_KEY = /^[\d.,-]$/;
/** Off during a show whose cues have such keys, which a slider that was only touched must not swallow. */
export const clickTypes = signal(true);

const SLOP_PIXELS = 3;
/** However narrow a slider is, its whole range takes at least this long a drag. */
const TRAVEL_PIXELS = 200;
const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

export function Slider({ label, value, range, change, prefix, costly, target }: Props): VNode {
  const [typing, setTyping] = useState<string>();
  const [preview, setPreview] = useState<number>();
  const drag = useRef<Drag | undefined>(undefined);
  const nudges = useRef<Gesture>({});
  const track = useRef<HTMLDivElement>(null);
  const shown = preview ?? value;

  const down = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    track.current?.setPointerCapture(event.pointerId);
    const place = placeOf(value, range);
    drag.current = { x: event.clientX, place, bounds: [Math.min(0, place), Math.max(1, place)] };
  };
  const move = ({ clientX, shiftKey }: PointerEvent): void => {
    const held = drag.current;
    if (!held || (held.value === undefined && Math.abs(clientX - held.x) < SLOP_PIXELS)) return;
    const travel = Math.max(TRAVEL_PIXELS, track.current?.clientWidth ?? 0) * (shiftKey ? 10 : 1);
    held.place = clamp(held.place + (clientX - held.x) / travel, ...held.bounds);
    held.x = clientX;
    held.value = valueAt(held.place, range, shiftKey);
    if (costly) setPreview(held.value);
    else change(held.value, held);
  };
  const up = ({ type }: PointerEvent): void => {
    const held = drag.current;
    drag.current = undefined;
    setPreview(undefined);
    if (!held || type === 'pointercancel') return;
    if (held.value !== undefined) change(held.value, held);
    else if (clickTypes.peek()) setTyping(String(value));
  };
  const press = (event: KeyboardEvent): void => {
    const direction = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    if (direction) change(nudged(value, direction, range, event.shiftKey), nudges.current);
    else if (event.key === 'Home' || event.key === 'End') change(range.slider[event.key === 'Home' ? 0 : 1]);
    else if (event.key === 'Enter') setTyping(String(value));
    else if (NUMBER_KEY.test(event.key)) setTyping(event.key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const typed = (text: string | undefined, refocus: boolean): void => {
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
        onPointerDown={down}
        onPointerMove={move}
        onPointerUp={up}
        onPointerCancel={up}
        onDblClick={() => setTyping(String(value))}
        onKeyDown={press}
        onBlur={() => (nudges.current = {})}
      >
        {prefix && <small>{prefix}</small>}
        <span>{formatNumber(shown)}</span>
        {range.unit && <small>{range.unit}</small>}
      </div>
      {typing !== undefined && <Entry label={label} start={typing} whole={typing === String(value)} done={typed} />}
    </div>
  );
}

interface EntryProps {
  label: string;
  start: string;
  /** Selects the text, so that typing replaces it. */
  whole: boolean;
  done(text: string | undefined, refocus: boolean): void;
}

function Entry({ label, start, whole, done }: EntryProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const finished = useRef(false);
  const finish = (text: string | undefined, refocus: boolean): void => {
    if (finished.current) return;
    finished.current = true;
    done(text, refocus);
  };
  useLayoutEffect(() => {
    const box = input.current as HTMLInputElement;
    box.value = start;
    box.focus();
    if (whole) box.select();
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

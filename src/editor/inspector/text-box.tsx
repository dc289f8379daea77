// A box for text. What is typed in one visit is one undo step.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LONGEST_TEXT } from '../../core/node/params';
import type { Gesture } from '../../core/patch/history';
import { placeAfter, textChanges } from '../../core/patch/text';

interface Props {
  label: string;
  value: string;
  /** `base` is the text that it was typed over. */
  change(text: string, gesture: Gesture, base: string): void;
  name?: string;
  placeholder?: string;
  multiline?: boolean;
  /** Where half-typed text would be a fault, it is taken only after a pause, or on leaving the box. */
  takes?: 'at once' | 'after a pause' | 'on leaving';
}

const PAUSE_MILLISECONDS = 700;

export function TextBox({ label, value, change, name, placeholder, multiline, takes = 'at once' }: Props): VNode {
  const [draft, setDraft] = useState<string>();
  const area = useRef<HTMLTextAreaElement>(null);
  const visit = useRef<{ base?: string; waiting?: () => void; timer?: ReturnType<typeof setTimeout> }>({});
  const flush = (): void => {
    const { waiting, timer } = visit.current;
    clearTimeout(timer);
    visit.current.waiting = undefined;
    waiting?.();
  };
  useLayoutEffect(() => flush, []);
  const type = (event: Event): void => {
    const text = (event.currentTarget as HTMLInputElement).value;
    const gesture = visit.current;
    setDraft(text);
    clearTimeout(gesture.timer);
    gesture.base ??= value.replace(/\r\n?/g, '\n');
    gesture.waiting = () => {
      const base = gesture.base as string;
      gesture.base = text;
      change(text, gesture, base);
    };
    if (takes === 'after a pause') gesture.timer = setTimeout(flush, PAUSE_MILLISECONDS);
    else if (takes === 'at once') flush();
  };
  const leave = (): void => {
    flush();
    visit.current = {};
    setDraft(undefined);
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && takes === 'on leaving') visit.current.waiting = undefined;
    if (event.key === 'Escape' || (event.key === 'Enter' && !multiline)) (event.currentTarget as HTMLElement).blur();
  };
  // In a room, what others type comes in around the caret.
  useLayoutEffect(() => {
    const box = area.current;
    if (!box || visit.current.waiting || draft === undefined || draft === value) return;
    const changes = textChanges(draft, value);
    const [start, end] = [box.selectionStart, box.selectionEnd].map((place) => placeAfter(place, changes));
    box.value = visit.current.base = value;
    box.setSelectionRange(start ?? 0, end ?? 0);
    setDraft(value);
  }, [value]);
  const shown = draft ?? value;
  const common = {
    class: name,
    'aria-label': label,
    value: shown,
    placeholder,
    maxLength: LONGEST_TEXT,
    spellcheck: false,
    onInput: type,
    onBlur: leave,
    onKeyDown: press,
  };
  return multiline ? (
    <textarea
      ref={area}
      onFocus={() => setDraft(value)}
      {...common}
      rows={Math.min(10, Math.ceil(shown.length / 48) + shown.split('\n').length)}
    />
  ) : (
    <input {...common} />
  );
}

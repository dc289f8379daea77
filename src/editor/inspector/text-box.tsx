// A text box. Everything that is typed between focus and blur is one undo step.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LONGEST_TEXT } from '../../core/node/params';
import type { Gesture } from '../../core/patch/history';
import { placeAfter, textChanges } from '../../core/patch/text';

interface Props {
  label: string;
  value: string;
  /** `base` is the text that the user's typing started from. */
  change(text: string, gesture: Gesture, base: string): void;
  /** The element's CSS class. */
  name?: string;
  placeholder?: string;
  multiline?: boolean;
  /** When `change` is called. Where half-typed text would be a fault, use a pause or leaving the box. */
  takes?: 'at once' | 'after a pause' | 'on leaving';
}

const PAUSE_MILLISECONDS = 700;

export function TextBox({ label, value, change, name, placeholder, multiline, takes = 'at once' }: Props): VNode {
  const [draft, setDraft] = useState<string>();
  const area = useRef<HTMLTextAreaElement>(null);
  const typing = useRef<{ base?: string; pendingChange?: () => void; timer?: ReturnType<typeof setTimeout> }>({});
  const flush = (): void => {
    const { pendingChange, timer } = typing.current;
    clearTimeout(timer);
    typing.current.pendingChange = undefined;
    pendingChange?.();
  };
  useLayoutEffect(() => flush, []);
  const onInput = (event: Event): void => {
    const text = (event.currentTarget as HTMLInputElement).value;
    const gesture = typing.current;
    setDraft(text);
    clearTimeout(gesture.timer);
    gesture.base ??= value.replace(/\r\n?/g, '\n');
    gesture.pendingChange = () => {
      const base = gesture.base as string;
      gesture.base = text;
      change(text, gesture, base);
    };
    if (takes === 'after a pause') gesture.timer = setTimeout(flush, PAUSE_MILLISECONDS);
    else if (takes === 'at once') flush();
  };
  const onBlur = (): void => {
    flush();
    typing.current = {};
    setDraft(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && takes === 'on leaving') typing.current.pendingChange = undefined;
    if (event.key === 'Escape' || (event.key === 'Enter' && !multiline)) (event.currentTarget as HTMLElement).blur();
  };
  // In a room, others' edits are applied without disturbing the caret.
  useLayoutEffect(() => {
    const box = area.current;
    if (!box || typing.current.pendingChange || draft === undefined || draft === value) return;
    const changes = textChanges(draft, value);
    const [start, end] = [box.selectionStart, box.selectionEnd].map((place) => placeAfter(place, changes));
    box.value = typing.current.base = value;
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
    onInput,
    onBlur,
    onKeyDown,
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

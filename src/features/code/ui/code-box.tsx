// The inspector's box for a node's code, with its fault below. Edits apply after a pause in typing.
import { Maximize2, Minimize2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Notice } from '../../../core/node/devices';
import { LONGEST_CODE } from '../../../core/node/params';
import type { Gesture } from '../../../core/patch/history';
import { say } from '../../../editor/overlays';
import { IconButton, SeverityIcon } from '../../../editor/panels/parts';
import type { CodeEditor } from './codemirror';
import './code.css';

interface Props {
  label: string;
  value: string;
  oneLine: boolean;
  fault: Notice | undefined;
  locked: boolean;
  /** `base` is the text that the edit started from. */
  change(text: string, gesture: Gesture, base: string): void;
}

const PAUSE_MILLISECONDS = 400;

export function CodeBox({ label, value, oneLine, fault, locked, change }: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  /** Lasts until the box loses focus, and serves as the gesture, so all that is typed meanwhile is one undo step. */
  const typing = useRef<{ pending?: string; timer?: ReturnType<typeof setTimeout> }>({});
  const [editor, setEditor] = useState<CodeEditor | 'unloaded'>();
  /** The text as it was before the pending edit. */
  const base = useRef(value);
  const [runCount, setRunCount] = useState(0);
  const [large, setLarge] = useState(false);
  const loaded = editor === 'unloaded' ? undefined : editor;
  const line = fault?.at?.line;

  const run = (): void => {
    const { pending, timer } = typing.current;
    clearTimeout(timer);
    typing.current.pending = undefined;
    if (pending === undefined) return;
    const before = base.current;
    base.current = pending;
    change(pending, typing.current, before);
    setRunCount((count) => count + 1);
  };
  const typed = (text: string): void => {
    clearTimeout(typing.current.timer);
    Object.assign(typing.current, { pending: text, timer: setTimeout(run, PAUSE_MILLISECONDS) });
  };
  const leave = (): void => {
    run();
    typing.current = {};
  };
  useLayoutEffect(() => {
    const tooLong = (): void => say('warning', `Code has at most ${LONGEST_CODE.toLocaleString('en')} characters.`);
    let created: CodeEditor | undefined;
    import('./codemirror').then(
      ({ createCodeEditor }) =>
        host.current &&
        setEditor((created = createCodeEditor(host.current, { label, text: value, oneLine, typed, run, tooLong }))),
      () => setEditor('unloaded'),
    );
    return () => {
      run();
      created?.dispose();
    };
  }, []);
  useLayoutEffect(() => {
    if (!loaded || typing.current.pending !== undefined) return;
    // CodeMirror turns every line break into \n.
    base.current = value.replace(/\r\n?/g, '\n');
    loaded.show(value);
  }, [loaded, value, runCount]);
  useEffect(() => loaded?.mark(line, locked), [loaded, line, locked]);

  useLayoutEffect(() => {
    const board = document.querySelector('.board');
    const box = host.current?.parentElement;
    if (!large || !board || !box) return undefined;
    const observer = new ResizeObserver(() => {
      const { top, left, width, height } = board.getBoundingClientRect();
      box.style.cssText = `top: ${top}px; left: ${left}px; width: ${width}px; height: ${height}px`;
    });
    observer.observe(board);
    return () => {
      observer.disconnect();
      box.style.cssText = '';
    };
  }, [large]);

  const problem = editor === 'unloaded' ? 'The code editor could not be loaded. Reload the page.' : fault?.message;
  const resize = { label: large ? `Shrink ${label}` : `Enlarge ${label}`, run: () => setLarge(!large) };
  return (
    <div class={`code ${oneLine ? 'line' : 'shader'} ${large ? 'large' : ''}`} onFocusOut={leave}>
      {!oneLine && (
        <div class="code-bar">
          {large && <small class="grow">It runs as you type.</small>}
          <IconButton icon={large ? Minimize2 : Maximize2} command={resize} />
        </div>
      )}
      <div class="code-box" ref={host} />
      {problem && (
        <div class="notice error" role="status">
          <SeverityIcon severity="error" />
          <span>{problem}</span>
          {line !== undefined && !oneLine && <button onClick={() => loaded?.goTo(line)}>Show</button>}
        </div>
      )}
    </div>
  );
}

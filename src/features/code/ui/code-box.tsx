// A node's own code, with its fault below it. It runs after a pause in typing, and one visit is one undo step.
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
  /** `base` is the text that it was typed over. */
  change(text: string, gesture: Gesture, base: string): void;
}

const PAUSE_MILLISECONDS = 400;

export function CodeBox({ label, value, oneLine, fault, locked, change }: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const visit = useRef<{ waiting?: string; timer?: ReturnType<typeof setTimeout> }>({});
  const [mirror, setMirror] = useState<CodeEditor | 'unloaded'>();
  /** The text as it was before the typing that is waiting. */
  const base = useRef(value);
  const [runs, setRuns] = useState(0);
  const [large, setLarge] = useState(false);
  const loaded = mirror === 'unloaded' ? undefined : mirror;
  const line = fault?.at?.line;

  const run = (): void => {
    const { waiting, timer } = visit.current;
    clearTimeout(timer);
    visit.current.waiting = undefined;
    if (waiting === undefined) return;
    const before = base.current;
    base.current = waiting;
    change(waiting, visit.current, before);
    setRuns((count) => count + 1);
  };
  const typed = (text: string): void => {
    clearTimeout(visit.current.timer);
    Object.assign(visit.current, { waiting: text, timer: setTimeout(run, PAUSE_MILLISECONDS) });
  };
  const leave = (): void => {
    run();
    visit.current = {};
  };
  useLayoutEffect(() => {
    const tooLong = (): void => say('warning', `Code has at most ${LONGEST_CODE.toLocaleString('en')} characters.`);
    let made: CodeEditor | undefined;
    import('./codemirror').then(
      ({ createMirror }) =>
        host.current &&
        setMirror((made = createMirror(host.current, { label, text: value, oneLine, typed, run, tooLong }))),
      () => setMirror('unloaded'),
    );
    return () => {
      run();
      made?.dispose();
    };
  }, []);
  useLayoutEffect(() => {
    if (!loaded || visit.current.waiting !== undefined) return;
    // The editor has one kind of line break.
    base.current = value.replace(/\r\n?/g, '\n');
    loaded.show(value);
  }, [loaded, value, runs]);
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

  const problem = mirror === 'unloaded' ? 'The code editor could not be loaded. Reload the page.' : fault?.message;
  const resize = { label: large ? `Shrink ${label}` : `Enlarge ${label}`, run: () => setLarge(!large) };
  return (
    <div class={`code ${oneLine ? 'line' : 'shader'} ${large ? 'large' : ''}`}>
      {!oneLine && (
        <div class="code-bar">
          {large && <small class="grow">It runs as you type.</small>}
          <IconButton icon={large ? Minimize2 : Maximize2} command={resize} />
        </div>
      )}
      <div class="code-box" ref={host} onFocusOut={leave} />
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

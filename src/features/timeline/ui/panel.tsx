// The timeline's panel, across the foot of the editor.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { AssetSource } from '../../../core/browser/assets';
import { clamp } from '../../../core/node/values';
import { nodeOf, splitWire } from '../../../core/patch/schema';
import type { Monitor } from '../../../editor/monitor';
import { SOUND_FILE_NODE } from '../../sound/devices';
import { openWaveform } from '../../sound/runtime';
import { formatTime } from '../time-text';
import { actionOf } from './keyboard';
import { addKeyAt, beginLaneDrag, cursorAt, showLaneMenu } from './lane-gestures';
import type { MarkerEditing } from './markers';
import { paintLanes } from './paint-lanes';
import { MARKER_PIXELS, RULER_PIXELS, WAVEFORM_PIXELS, paintRuler } from './paint-ruler';
import { PanelState } from './panel-state';
import { addMarkerAt, beginRulerDrag, rulerCursorAt, showRulerMenu } from './ruler-gestures';
import { Surface } from './surface';
import './timeline.css';
import { Toolbar } from './toolbar';
import { AddTrack, TrackNames } from './track-names';
import { TimeView } from './view';
import type { Workspace } from './workspace';

interface Props {
  workspace: Workspace;
  monitor: Monitor;
  markers: MarkerEditing;
  assets: AssetSource;
}

const LEAST_HEIGHT = 130;
/** Until the user drags its edge, the panel is as high as its tracks, up to this share of the window. */
const USUAL_SHARE = 0.36;
const CHROME_PIXELS = 44 + RULER_PIXELS + MARKER_PIXELS;
const LEAST_LANES_PIXELS = 60;
/** The graph and the picture keep at least this much of the window. */
const LEAST_REST = 240;
const ZOOM_PER_PIXEL = 0.004;

/** Counts the blocks of the waveform as they are worked out. */
const waveformProgress = signal(0);

export function TimelinePanel({ workspace, monitor, markers, assets }: Props): VNode {
  const { session } = workspace;
  const opened = session.opened.value;
  const state = useMemo(() => new PanelState(workspace, markers), [opened]);
  const scroller = useRef<HTMLDivElement>(null);
  const playhead = useRef<HTMLDivElement>(null);
  const lanes = state.lanes.value;
  const last = lanes.at(-1);
  const current = state.currentLane;
  const needed =
    CHROME_PIXELS +
    (state.waveform.value ? WAVEFORM_PIXELS : 0) +
    Math.max(LEAST_LANES_PIXELS, last ? last.top + last.height : 0);
  const wanted = Number(state.settings.value.height) || Math.min(needed, USUAL_SHARE * innerHeight);
  const height = clamp(wanted, LEAST_HEIGHT, Math.max(LEAST_HEIGHT, innerHeight - LEAST_REST));
  useWaveform(state, assets);
  useLayoutEffect(() => watchSize(state, scroller.current as HTMLElement), [state]);
  useLayoutEffect(() => followPlayhead(state, monitor, playhead.current as HTMLElement), [state]);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    if (current && !state.dragging.peek())
      element.scrollTop = clamp(element.scrollTop, current.top + current.height - element.clientHeight, current.top);
  }, [current?.target]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = event.target === event.currentTarget ? actionOf(state, event) : undefined;
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  const onWheel = (event: WheelEvent): void => {
    const { deltaX, deltaY, ctrlKey, metaKey, shiftKey, clientX, target } = event;
    const view = state.view.value;
    const isOnRuler = (target as Element).closest('.ruler') !== null;
    const isSideways = shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
    if (!(target instanceof HTMLCanvasElement) || !(ctrlKey || metaKey || isSideways || isOnRuler)) return;
    event.preventDefault();
    state.look(
      isSideways
        ? view.panned(deltaX || deltaY)
        : view.zoomed(Math.exp(-ZOOM_PER_PIXEL * deltaY), clientX - target.getBoundingClientRect().left),
    );
  };
  // A click on a button sends the focus to the graph, where Delete would then remove a node.
  const keepFocus = ({ detail, target }: MouseEvent): void => {
    if (detail > 0 && !(target as Element).closest('input, select, [role=slider]'))
      scroller.current?.parentElement?.focus();
  };
  const resize = (to: number): void => state.adjust({ height: to });

  return (
    <section class="timeline" aria-label="Timeline" onClick={keepFocus} style={{ height: `${height}px` }}>
      <div
        class="edge"
        role="separator"
        tabIndex={0}
        aria-label="Height of the timeline"
        aria-valuenow={Math.round(height)}
        aria-valuemax={innerHeight}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && resize(innerHeight - event.clientY)
        }
        onKeyDown={({ key }) => resize(height + ({ ArrowUp: 24, ArrowDown: -24 }[key] ?? 0))}
      />
      <Toolbar state={state} monitor={monitor} />
      <div
        class="sheet-of-tracks"
        role="application"
        aria-label="Tracks"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={onWheel}
      >
        <div class="ruler">
          <div class="corner">
            <AddTrack state={state} />
          </div>
          <Ruler state={state} />
        </div>
        <div
          ref={scroller}
          class="lanes"
          tabIndex={-1}
          onFocus={(event) => event.target === event.currentTarget && event.currentTarget.parentElement?.focus()}
          onScroll={(event) => (state.scrollTop.value = event.currentTarget.scrollTop)}
        >
          <div class="names" style={{ height: `${last ? last.top + last.height : 0}px` }}>
            <TrackNames state={state} monitor={monitor} />
          </div>
          <Lanes state={state} monitor={monitor} />
          {!last && (
            <p class="doc">
              To draw a change in time, press the mark beside a parameter and choose “Give it a track”. Or press Record,
              play, and turn any knob.
            </p>
          )}
        </div>
        <div class="playhead-area">
          <div ref={playhead} class="playhead" />
        </div>
        <Spoken state={state} />
      </div>
    </section>
  );
}

function Ruler({ state }: { state: PanelState }): VNode {
  const prepare = (): ((context: CanvasRenderingContext2D) => void) => {
    const view = state.view.value;
    const waveform = state.waveform.value;
    const picture = {
      view,
      waveform,
      grid: state.grid.value,
      markers: state.markers.value,
      timeline: state.workspace.session.patch.value.timeline ?? {},
    };
    void waveformProgress.value;
    waveform?.request(view.secondsAt(0), view.secondsAt(view.width));
    return (context) => paintRuler(context, picture);
  };
  const height = (): number => RULER_PIXELS + MARKER_PIXELS + (state.waveform.value ? WAVEFORM_PIXELS : 0);
  return (
    <Surface
      {...{ state, height, prepare }}
      beginDrag={beginRulerDrag}
      cursorAt={rulerCursorAt}
      onDoubleClick={addMarkerAt}
      onMenu={showRulerMenu}
    />
  );
}

function Lanes({ state, monitor }: { state: PanelState; monitor: Monitor }): VNode {
  const { workspace } = state;
  const prepare = (): ((context: CanvasRenderingContext2D) => void) => {
    // A take is drawn as it grows.
    if (workspace.isRecording.value) void monitor.now.value;
    const picture = {
      view: state.view.value,
      lanes: state.lanesInView.value,
      scrollTop: state.scrollTop.value,
      height: state.lanesHeight.value,
      grid: state.grid.value,
      selection: workspace.selection.value,
      currentTrack: state.currentLane?.target,
      takes: workspace.recording.takes,
      stretch: state.stretch.value,
      box: state.box.value,
      snapped: state.snapped.value,
    };
    return (context) => paintLanes(context, picture);
  };
  return (
    <Surface
      state={state}
      prepare={prepare}
      height={() => state.lanesHeight.value}
      scrollTop={() => state.scrollTop.value}
      beginDrag={beginLaneDrag}
      cursorAt={cursorAt}
      onDoubleClick={addKeyAt}
      onMenu={showLaneMenu}
    />
  );
}

/** For a screen reader, which cannot see the canvas. */
function Spoken({ state }: { state: PanelState }): VNode {
  const lane = state.currentLane;
  const [first, ...others] = state.keys.selected;
  const keys =
    others.length > 0
      ? `${others.length + 1} keys`
      : first && `Key at ${formatTime(first.key.at)}, ${String(first.key.value ?? '')}`;
  return (
    <div class="spoken" role="status">
      {[lane?.names.join(' '), lane?.warning, keys].filter(Boolean).join('. ')}
    </div>
  );
}

/** Keeps the waveform of the file that the timeline follows. */
function useWaveform(state: PanelState, assets: AssetSource): void {
  const patch = state.workspace.session.patch.value;
  const { type, params: { file } = {} } = nodeOf(patch, splitWire(patch.timeline?.clock ?? '').node) ?? {};
  useEffect(() => {
    if (typeof file !== 'string' || !file) return undefined;
    const opening = openWaveform(
      () => assets(file),
      type !== SOUND_FILE_NODE,
      () => waveformProgress.value++,
    );
    void opening.then((waveform) => (state.waveform.value = waveform));
    return () =>
      void opening.then((waveform) => {
        waveform.close();
        if (state.waveform.peek() === waveform) state.waveform.value = undefined;
      });
  }, [state, file, type]);
}

function watchSize(state: PanelState, scroller: HTMLElement): () => void {
  const measure = (): void => {
    const { from, pixelsPerSecond } = state.view.peek();
    const width = Math.max(100, scroller.clientWidth - (scroller.firstElementChild as HTMLElement).offsetWidth);
    state.lanesHeight.value = scroller.clientHeight;
    state.view.value = new TimeView(from, pixelsPerSecond, width);
    if (state.isFitted) state.fit();
  };
  const observer = new ResizeObserver(measure);
  observer.observe(scroller);
  return () => observer.disconnect();
}

/** The playhead is an element of its own, so that playing draws nothing again. */
function followPlayhead(state: PanelState, monitor: Monitor, line: HTMLElement): () => void {
  const { player } = state.workspace;
  let last = { seconds: player.seconds, length: 0, x: NaN };
  return monitor.afterFrame(() => {
    const { seconds, length } = player;
    if (!state.dragging.peek()) {
      if (state.isFitted && length !== last.length && state.view.peek().showing(length) !== state.view.peek())
        state.fit();
      if (state.followsPlayhead && seconds !== last.seconds) state.view.value = state.view.peek().showing(seconds);
    }
    const x = state.view.peek().xOf(seconds);
    if (x !== last.x) line.style.transform = `translateX(${x}px)`;
    last = { seconds, length: state.dragging.peek() ? last.length : length, x };
  });
}

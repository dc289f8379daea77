// The whole venue: its displays and surfaces as a list, the selected display large, and their settings.
import type { Draft } from 'immer';
import { Camera, Ellipsis, Plus, Redo2, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { withRows } from '../../../core/node/flat';
import { Memo } from '../../../core/node/memo';
import { LIMITS } from '../../../core/patch/limits';
import type { Pair } from '../../../core/patch/schema';
import { positionBelow, showMenu, type MenuItem, showSheet } from '../../../editor/overlays';
import { onDemand } from '../../../editor/panels/on-demand';
import { IconButton } from '../../../editor/panels/parts';
import { copy } from '../browser/canvases';
import { spreadAcross } from '../edits';
import { VENUE_LIMITS } from '../format';
import { projectCorners, project } from '../geometry/homography';
import type { SurfaceShape } from '../geometry/shape';
import { type ReadyMade, readyMade } from '../ready-made';
import {
  withDisplaySize,
  type Surface,
  PLAIN_DISPLAY,
  type Display,
  PLAIN_SURFACE,
  type Venue,
  freeName,
} from '../venue';
import { DisplayPad, REACH } from './display-pad';
import { DisplaySettings } from './display-settings';
import type { VenueEditing } from './editing';
import { Select, NameBox } from './fields';
import { SurfaceSettings } from './surface-settings';
import { VenueChoice, WindowButtons } from './venue-bar';

const CameraAlignment = onDemand(async () => (await import('./camera-alignment')).CameraAlignment);

const WINDOWS = new Map<Venue['windows'], string>([
  ['separate', 'A window each'],
  ['one row', 'One window, in a row'],
  ['two rows', 'One window, in two rows'],
]);
const READY_MADE: readonly (readonly [ReadyMade, label: string, hint?: string])[] = [
  ['quad', 'Flat quad'],
  ['mesh', 'Smooth mesh'],
  ['wall', 'Wall', 'in the field'],
  ['floor', 'Floor', 'in the field'],
  ['box', 'Box', 'in the field'],
];
/** A usual overlap for blending, as a share of a projector's width. */
const OVERLAP = 0.2;
const PREVIEW_ROWS = 360;

export function showVenueSheet(editing: VenueEditing): void {
  showSheet({ title: 'Venue', name: 'venue', Content: () => <VenueSheet editing={editing} /> });
}

function VenueSheet({ editing }: { editing: VenueEditing }): VNode {
  const [isAligning, setAligning] = useState(false);
  const { store, surface } = editing;
  // The focus may be anywhere, as after the button that had it has gone.
  useEffect(() => {
    addEventListener('keydown', editing.onKeyDown, true);
    return () => removeEventListener('keydown', editing.onKeyDown, true);
  }, [editing]);
  return (
    <div class="body score output">
      {isAligning ? (
        <CameraAlignment editing={editing} close={() => setAligning(false)} />
      ) : (
        <>
          <div class="bar">
            <VenueChoice editing={editing} />
            <IconButton
              icon={Undo2}
              disabled={!store.canUndo}
              command={{ label: 'Undo in the venue', run: () => editing.attempt(() => store.undo()) }}
            />
            <IconButton
              icon={Redo2}
              disabled={!store.canRedo}
              command={{ label: 'Redo in the venue', run: () => editing.attempt(() => store.redo()) }}
            />
            <span class="grow" />
            <WindowButtons editing={editing} />
            <button onClick={() => setAligning(true)}>
              <Camera size={14} /> Align with a camera…
            </button>
          </div>
          <div class="columns">
            <div>
              <SurfaceList editing={editing} />
              <VenueSettings editing={editing} />
            </div>
            <div>
              <DisplayPad editing={editing} display={editing.displayIndex} backdrop={<Preview editing={editing} />} />
              <small>
                Corners snap together, and then move together. Alt moves one alone, and Shift drags finely. An arrow key
                moves one by a pixel.
              </small>
              <DisplaySettings editing={editing} />
            </div>
            {surface && <SurfaceSettings {...{ editing, surface }} />}
          </div>
        </>
      )}
    </div>
  );
}

/** The selected display's picture, drawn small. */
function Preview({ editing }: { editing: VenueEditing }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const memo = new Memo<Venue>();
    const tap = editing.projector.tap({
      get display() {
        return editing.displayIndex;
      },
      get venue() {
        const { venue, displayIndex: display } = editing;
        const size = withRows(editing.pixelsOf(display), PREVIEW_ROWS);
        return memo.get([venue.value, display, size], () => withDisplaySize(venue.value, display, size));
      },
    });
    const stop = editing.monitor.afterFrame(() => {
      const frame = tap.frame();
      if (frame && canvas.current) copy(frame.canvas, canvas.current);
    });
    return () => {
      stop();
      tap.close();
    };
  }, [editing]);
  return <canvas ref={canvas} style={{ scale: 1 / REACH }} />;
}

function SurfaceList({ editing }: { editing: VenueEditing }): VNode {
  const { displays } = editing.venue.value;
  const addDisplay = (): void => {
    let window = 1;
    while (displays.map((display) => display.window).includes(window)) window++;
    editing.edit((venue) =>
      venue.displays.push({
        ...PLAIN_DISPLAY,
        window,
        name: freeName(
          'Display 1',
          displays.map(({ name }) => name),
        ),
      } as Draft<Display>),
    );
    editing.select(displays.length);
  };
  return (
    <nav aria-label="Displays and surfaces">
      {displays.map((display, index) => (
        <div key={index}>
          <div class="entry">
            <button class="quiet grow heading" onClick={() => editing.select(index)}>
              {display.name}
            </button>
            <button
              class="quiet icon"
              aria-label={`Add a surface to ${display.name}`}
              title="Add a surface"
              onClick={(event) => offerSurfaces(editing, index, event)}
            >
              <Plus size={14} />
            </button>
            <button
              class="quiet icon"
              aria-label={`More for ${display.name}`}
              disabled={displays.length === 1}
              onClick={(event) =>
                showMenu(positionBelow(event), {
                  items: [
                    {
                      label: 'Delete the display',
                      run: () => editing.edit((venue) => venue.displays.splice(index, 1)),
                    },
                  ],
                })
              }
            >
              <Ellipsis size={14} />
            </button>
          </div>
          {display.surfaces.map(({ name }, at) => {
            const isChosen = index === editing.displayIndex && at === editing.surfaceIndex;
            return (
              <div key={at} class={isChosen ? 'entry nested current' : 'entry nested'}>
                <button class="quiet grow" aria-current={isChosen} onClick={() => editing.select(index, at)}>
                  {name}
                </button>
                {isChosen && (
                  <button
                    class="quiet icon"
                    aria-label={`More for ${name}`}
                    onClick={(event) => offerForSurface(editing, event)}
                  >
                    <Ellipsis size={14} />
                  </button>
                )}
              </div>
            );
          })}
        </div>
      ))}
      <button class="quiet" disabled={displays.length >= VENUE_LIMITS.displays} onClick={addDisplay}>
        <Plus size={14} /> Add a display
      </button>
    </nav>
  );
}

function offerSurfaces(editing: VenueEditing, index: number, event: Event): void {
  const add = (kind: ReadyMade): void => {
    editing.select(index);
    const { display } = editing;
    // The surface that a display starts with would only lie behind everything.
    const kept =
      JSON.stringify(display.surfaces) === JSON.stringify([PLAIN_SURFACE]) && kind !== 'quad' && kind !== 'mesh'
        ? []
        : display.surfaces;
    editing.setDisplay({
      surfaces: [...kept, ...readyMade(kind, { ...display, surfaces: kept, size: editing.pixelsOf(index) })],
    });
    editing.select(index, kept.length);
  };
  showMenu(positionBelow(event), {
    items: READY_MADE.map(([kind, label, hint]) => ({ label, hint, run: () => add(kind) })),
  });
}

function offerForSurface(editing: VenueEditing, event: Event): void {
  const {
    displayIndex,
    surfaceIndex,
    display: { surfaces },
  } = editing;
  const surface = surfaces[surfaceIndex] as Surface;
  const others = surfaces.toSpliced(surfaceIndex, 1);
  const arrange = (label: string, to: readonly Surface[], chosen: number): MenuItem => ({
    label,
    run: () => {
      editing.setDisplay({ surfaces: to });
      editing.select(displayIndex, Math.max(0, chosen));
    },
  });
  // A copy that lay exactly on the original would share its corners.
  const aside = [1, 0, 0.05, 0, 1, -0.05, 0, 0, 1];
  const corners = projectCorners(aside, (editing.shapesOf(displayIndex)[surfaceIndex] as SurfaceShape).corners);
  const mask = surface.mask.map((corner) => project(aside, corner));
  const twin = {
    ...surface,
    corners,
    mask,
    name: freeName(
      surface.name,
      surfaces.map(({ name }) => name),
    ),
  };
  showMenu(positionBelow(event), {
    items: [
      arrange('Duplicate', [...surfaces, twin], surfaces.length),
      arrange('Bring to the front', [...others, surface], others.length),
      arrange('Send to the back', [surface, ...others], 0),
      arrange('Delete', others, surfaceIndex - 1),
    ],
  });
}

function VenueSettings({ editing }: { editing: VenueEditing }): VNode {
  const { name, windows, displays, aspect, camera } = editing.venue.value;
  const { session, stage } = editing;
  const fitting: Pair = [Math.min(LIMITS.stageSide, 2 * Math.round((stage[1] * (aspect ?? 1)) / 2)), stage[1]];
  const set = (changes: Partial<Venue>): void => editing.edit((venue) => Object.assign(venue, changes));
  return (
    <section aria-label="Settings of the venue">
      <h3>This venue</h3>
      <NameBox label="Name of the venue" name={name} change={(to) => set({ name: to })} />
      {displays.length > 1 && (
        <>
          <Select label="Windows" value={windows} options={WINDOWS} change={(to) => set({ windows: to })} />
          <button
            title="Replaces the surfaces with one wide picture, blended where the displays overlap"
            onClick={() => editing.edit((venue) => spreadAcross(venue, OVERLAP))}
          >
            Spread one picture
          </button>
        </>
      )}
      {aspect && (
        <>
          <small>The wall is {aspect.toFixed(2)} to 1, and a stage of another shape is cropped to it.</small>
          {Math.abs(fitting[0] - stage[0]) > 2 && (
            <button onClick={() => session.edit((patch) => void (patch.stage = fitting))}>
              Set the stage to {fitting.join(' × ')}
            </button>
          )}
          <button class="quiet" onClick={() => set({ aspect: undefined })}>
            Stretch the stage instead
          </button>
        </>
      )}
      {camera && (
        <button class="quiet" title={camera.label} onClick={() => set({ camera: undefined })}>
          Forget the camera
        </button>
      )}
    </section>
  );
}

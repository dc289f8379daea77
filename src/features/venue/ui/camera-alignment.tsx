// Aligning the open displays with a camera: the warning, the run, and the result, which is kept only if it is accepted.
import type { VNode } from 'preact';
import { useRef, useState, useEffect, useMemo } from 'preact/hooks';
import { MeasuringCamera } from '../../../core/browser/measuring-camera';
import { pinOf } from '../../../core/node/corner-pin';
import { clamp } from '../../../core/node/values';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { Mount } from '../../../editor/panels/parts';
import { PATTERNS, PATTERN_MILLISECONDS, TRAILING_PATTERNS } from '../alignment/patterns';
import { outlineInCamera, alignedVenue, type Alignment } from '../alignment/solve';
import { runAlignment } from '../browser/run-alignment';
import type { Corners } from '../venue';
import type { VenueEditing } from './editing';
import { Select } from './fields';
import { Pad, Handle, CORNER_NAMES } from './pad';
import { WindowButtons } from './venue-bar';

const SECONDS_EACH = Math.round(((PATTERNS + TRAILING_PATTERNS) * PATTERN_MILLISECONDS) / 1000);

export function CameraAlignment({ editing, close }: { editing: VenueEditing; close(): void }): VNode {
  const { projector, monitor } = editing;
  const camera = useMemo(() => new MeasuringCamera('alignment-camera', [1280, 720]), []);
  const [running, setRunning] = useState<{ name: string; done: number }>();
  const [result, setResult] = useState<{ alignment: Alignment; label: string }>();
  const [failure, setFailure] = useState('');
  const isStopped = useRef(false);
  useEffect(
    () => () => {
      isStopped.current = true;
      camera.dispose();
    },
    [camera],
  );
  void monitor.now.value;
  const { open } = projector.displays;
  const { displays } = editing.venue.value;
  const { message, action, menu } = camera.notice();
  const obstacle = (): string | undefined => {
    const { blackout, frozen, level } = monitor.master.value;
    if (projector.displays.open.length === 0)
      return 'Open the output windows, and put each on its projector in full screen.';
    if (blackout || frozen || level === 0)
      return 'The patterns do not run during Blackout or Freeze, or with the master down.';
    return undefined;
  };

  const start = async (label: string): Promise<void> => {
    isStopped.current = false;
    setResult(undefined);
    setFailure('');
    const progress = (name: string, done: number): void => {
      if (isStopped.current || obstacle()) throw new Refusal('Stopped. Nothing has changed.');
      setRunning({ name, done });
    };
    try {
      setResult({ alignment: await runAlignment({ projector, camera, progress }), label });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setFailure(error.message);
    } finally {
      setRunning(undefined);
    }
  };
  const aligned = result && alignedVenue(editing.venue.value, result.alignment, result.label);
  const accept = (): void => {
    editing.edit((venue) => Object.assign(venue, aligned));
    close();
  };
  const { label } = camera;
  const [width, height] = label === undefined ? [16, 9] : camera.size;
  const moveCorner = (index: number, to: Pair): void => {
    const corners = result?.alignment.corners.with(
      index,
      to.map((share) => clamp(share, -0.5, 1.5)) as unknown as Pair,
    ) as unknown as Corners;
    if (result && pinOf(...corners)) setResult({ ...result, alignment: { ...result.alignment, corners } });
  };
  const outlines = result && (
    <>
      {result.alignment.displays.map((display) => (
        <polygon key={display.index} class="mask" points={outlineInCamera(result.alignment, display).join(' ')} />
      ))}
      <polygon class="chosen" points={result.alignment.corners.join(' ')} />
    </>
  );
  return (
    <div class="alignment">
      <Pad
        label="The camera’s picture"
        bounds={[0, 0, 1, 1]}
        step={[0.5 / width, 0.5 / height]}
        aspect={width / height}
        outlines={outlines}
        backdrop={<Mount element={camera.video} name="view" />}
      >
        {result?.alignment.corners.map((corner, index) => (
          <Handle
            key={index}
            name={`${CORNER_NAMES[index]} corner of the wall`}
            at={corner}
            move={(to) => moveCorner(index, to)}
          />
        ))}
      </Pad>
      <section aria-label="Camera alignment">
        <h2>Align with a camera</h2>
        {result && aligned ? (
          <>
            <ul>
              {result.alignment.displays.map(({ index, error, dots }) => (
                <li key={index}>
                  {displays[index]?.name}: within {error.toFixed(2)} pixels at the median, from {dots} dots.
                  {aligned.displays[index]?.surfaces.length === 0 &&
                    ' It lies outside the blue frame, and would stay black.'}
                </li>
              ))}
            </ul>
            <p>
              The blue frame is where the picture will be. If the wall has edges of its own, drag its corners to them.
            </p>
            <p>
              Accepting replaces the surfaces of these displays, and lays this camera’s picture on the wall in every
              patch. It can be undone.
            </p>
            <div class="bar">
              <button class="lit" onClick={accept}>
                Accept
              </button>
              <button onClick={() => setResult(undefined)}>Discard</button>
            </div>
          </>
        ) : running ? (
          <>
            <p role="status">Watching {running.name}…</p>
            <progress aria-label="Progress of the alignment" value={running.done} />
            <div class="bar">
              <button onClick={() => (isStopped.current = true)}>Stop</button>
            </div>
          </>
        ) : (
          <>
            <p>Stand the camera where it sees every projector’s whole picture on one flat wall, and leave it there.</p>
            <div class="bar">
              {menu && (
                <Select
                  label="Camera"
                  value={menu.chosen}
                  options={menu.options.map(({ id, label: text }) => [id, text])}
                  change={menu.choose}
                />
              )}
              {action && <button onClick={() => action.run()}>{action.label}</button>}
            </div>
            <small>{message}</small>
            {open.length < displays.length && (
              <div class="bar">
                <WindowButtons editing={editing} />
              </div>
            )}
            <p class="caution">
              Each display will flash a pattern of dots for {SECONDS_EACH} seconds, changing{' '}
              {(1000 / PATTERN_MILLISECONDS).toFixed(1)} times a second. Warn anyone who is sensitive to flashing light.
            </p>
            {obstacle() && <p>{obstacle()}</p>}
            {failure && (
              <p class="failure" role="alert">
                {failure}
              </p>
            )}
            <div class="bar">
              <button
                class="go"
                disabled={label === undefined || obstacle() !== undefined}
                onClick={() => void start(label ?? '')}
              >
                Start the patterns
              </button>
              <button class="quiet" onClick={close}>
                Back
              </button>
            </div>
          </>
        )}
      </section>
    </div>
  );
}

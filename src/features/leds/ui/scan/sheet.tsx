// The sheet in which LEDs are scanned: the camera or the cloud, the views, and what to do next.
import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { MeasuringCamera } from '../../../../core/browser/measuring-camera';
import { counted } from '../../../../core/node/names';
import { clamp } from '../../../../core/node/values';
import { setParam } from '../../../../core/patch/edits';
import { chooseFiles } from '../../../../editor/file-io';
import type { Monitor } from '../../../../editor/monitor';
import { closeSheet, sayFailure, showSheet } from '../../../../editor/overlays';
import { Mount } from '../../../../editor/panels/parts';
import type { Session } from '../../../../editor/session';
import { brightestWithin } from '../../browser/blinking';
import type { LedOutput } from '../../browser/output';
import { LARGEST_PICTURE } from '../../browser/scan-recording';
import { layoutOf } from '../../layouts/layout';
import { MOST_SCANNED_LEDS, blinkCode, recordingMilliseconds } from '../../scan/code';
import { filledRuns, nextBearing, TWO_VIEWS_CAUTION } from '../../scan/report';
import type { ScanResult } from '../../scan/solve';
import { Destinations } from '../destinations';
import type { LedUiState } from '../state';
import { wireScan } from './accept';
import { Cloud } from './cloud';
import './scan.css';
import { Scanning } from './scanning';

interface Props {
  session: Session;
  monitor: Monitor;
  state: LedUiState;
  id: string;
}

const USUAL_COUNT = 100;
/** Fewer frames a second than this blur the code's timing. */
const LOWEST_RATE = 15;

export function showScan(props: Props): void {
  showSheet({ title: 'Scan the LEDs', name: 'scan', Content: () => <ScanSheet {...props} /> });
}

/** Why the LEDs cannot blink. */
function obstacleOf(output: LedOutput | undefined, { master }: Monitor): string | undefined {
  const { blackout, frozen, level } = master.value;
  const links = output?.links.filter(({ destination }) => destination) ?? [];
  if (!output || links.length === 0) return 'Give the LEDs node an address first.';
  if (output.notice()?.severity === 'error') return output.notice()?.message;
  if (!output.settings?.supply) return 'Give the amps on the power supply’s label, since all the LEDs light at once.';
  if (links.some(({ status }) => !status)) return 'Arm the LEDs first.';
  if (blackout || frozen || level === 0)
    return 'The LEDs do not blink during Blackout or Freeze, or with the master down.';
  if ((output.settings?.rate ?? 0) < LOWEST_RATE) return `Set the LEDs’ Rate to ${LOWEST_RATE} or more.`;
  return brightestWithin(output) === 0
    ? 'The supply cannot light that many LEDs at once. Set Supply to its true amps.'
    : undefined;
}

function adviceOf({ leds, cameras }: ScanResult, next: number | undefined): string {
  const unseen = leds.filter(({ isMeasured }) => !isMeasured).length;
  const found = `${leds.length - unseen} of ${leds.length} placed${cameras.some(Boolean) ? '' : ', flat'}.`;
  const side = next && `${Math.abs(next)}° round to the ${next > 0 ? 'right' : 'left'} of the first view`;
  const step = next === undefined ? '' : `Next, stand ${side || 'where you began, but higher'}.`;
  return [
    found,
    cameras.filter(Boolean).length === 2 ? TWO_VIEWS_CAUTION : '',
    unseen > 0 ? `Still unseen: ${filledRuns(leds, 6)}.` : '',
    step,
  ]
    .join(' ')
    .trim();
}

function ScanSheet({ session, monitor, state, id }: Props): VNode {
  void monitor.now.value;
  const output = state.outputOf(id);
  const camera = useMemo(() => new MeasuringCamera('scan-camera', LARGEST_PICTURE), []);
  const scanning = useMemo(
    () =>
      new Scanning(
        session.settingKey(session.identityOf(id)),
        clamp(output?.layout.slots || output?.wiring.slots.length || USUAL_COUNT, 2, MOST_SCANNED_LEDS),
      ),
    [],
  );
  const { count, views, moved } = scanning.stored.value;
  const task = scanning.task.value;
  const result = scanning.result.value;
  const stopBlinking = scanning.stopBlinking.value;
  const obstacle = obstacleOf(output, monitor);
  const seconds = useMemo(() => Math.ceil(recordingMilliseconds(blinkCode(count || 2)) / 1000), [count]);
  const next = useMemo(() => result && nextBearing(result), [result]);
  const advice = useMemo(() => result && adviceOf(result, next), [result]);
  useEffect(() => () => (scanning.dispose(), camera.dispose()), []);
  useEffect(() => {
    if (count > 0) output?.scanWith(layoutOf(count, (led) => [(2 * led) / count - 1, 0, 0]));
    return () => (scanning.stopBlinking.peek()?.(), output?.scanWith(undefined));
  }, [output, count]);
  useEffect(() => void (obstacle && stopBlinking && scanning.stop()), [obstacle, stopBlinking]);

  const { message, action, menu } = camera.notice();
  const addVideos = (files: File[]): Promise<void> =>
    scanning.addFromVideos(files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })));
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    void addVideos([...(event.dataTransfer?.files ?? [])]);
  };
  const accept = (): void =>
    void (result && !session.refuseIfReadOnly() && wireScan(session, id, result.leds).then(closeSheet, sayFailure));
  return (
    <div class="scanning" onDrop={drop} onDragOver={(event) => event.preventDefault()}>
      <div class="pictures">
        {result && (
          <Cloud result={result} next={next} move={(led, to) => scanning.keep({ moved: { ...moved, [led]: to } })} />
        )}
        <div class={result ? 'camera inset' : 'camera'} hidden={result && camera.label === undefined}>
          <Mount element={camera.video} name="view" />
          {camera.label === undefined && <p>Choose a camera, or drop videos here.</p>}
        </div>
      </div>
      <section aria-label="Scan">
        <div class="row">
          <label>
            LEDs{' '}
            <input
              key={String(count > 0)}
              type="number"
              min={2}
              max={MOST_SCANNED_LEDS}
              defaultValue={count}
              disabled={views.length > 0 || task !== undefined}
              onChange={({ currentTarget }) =>
                currentTarget.value &&
                currentTarget.reportValidity() &&
                scanning.keep({ count: currentTarget.valueAsNumber })
              }
            />
          </label>
          <label>
            Brightness{' '}
            <input
              type="range"
              min={0.02}
              max={1}
              step={0.02}
              value={scanning.brightness.value}
              onInput={({ currentTarget }) => (scanning.brightness.value = currentTarget.valueAsNumber)}
            />
          </label>
        </div>
        {output?.settings?.supply ? (
          <Destinations output={output} state={state} />
        ) : (
          <label>
            The supply’s amps{' '}
            <input
              type="number"
              min={0.1}
              step="any"
              onChange={({ currentTarget: { valueAsNumber: amps } }) =>
                amps > 0 && session.edit((patch) => setParam(patch, id, 'supply', amps))
              }
            />
          </label>
        )}
        <div class="row">
          {menu && (
            <select
              aria-label="Camera"
              value={menu.chosen}
              onChange={({ currentTarget }) => menu.choose(currentTarget.value)}
            >
              {menu.options.map((option) => (
                <option key={option.id} value={option.id}>
                  {option.label}
                </option>
              ))}
            </select>
          )}
          {action && <button onClick={() => action.run()}>{action.label}</button>}
          <small>{message}</small>
        </div>
        <p class="caution">
          The LEDs will flash up to twice a second, for {seconds} seconds a view. Warn anyone who is sensitive to
          flashing light.
        </p>
        {obstacle && <p>{obstacle}</p>}
        {task ? (
          <div class="row">
            <span role="status">{task.words}</span>
            <progress aria-label="Progress of the scan" value={task.done} />
            <button onClick={() => scanning.stop()}>Stop</button>
          </div>
        ) : (
          <div class="row">
            <button
              class="lit"
              disabled={camera.label === undefined || obstacle !== undefined}
              onClick={() => output && void scanning.addFromCamera(output, camera)}
            >
              Scan
            </button>
            <button
              disabled={obstacle !== undefined}
              aria-pressed={stopBlinking !== undefined}
              onClick={() => (stopBlinking ? stopBlinking() : output && scanning.blink(output))}
            >
              {stopBlinking ? 'Stop blinking' : 'Blink for a phone'}
            </button>
            <button
              onClick={() =>
                chooseFiles((files) => addVideos(files.map(({ content, path }) => new File([content], path))))
              }
            >
              Add videos…
            </button>
          </div>
        )}
        {stopBlinking && !task && (
          <small>Film {seconds + 2} seconds from each place, standing still, and drop the videos here.</small>
        )}
        {scanning.failure.value && (
          <p class="failure" role="alert">
            {scanning.failure.value}
          </p>
        )}
        <ol aria-label="Views">
          {views.map((view, at) => (
            <li key={at} class="row">
              <span class="grow">
                {at + 1}. {view.name}
              </span>
              <small>
                {counted(view.leds.length, 'LED')}
                {result && views.length > 1 && !result.cameras[at] && ', which fit no other view yet'}
              </small>
              <button
                class="quiet"
                aria-label={`Remove ${view.name}`}
                disabled={task !== undefined}
                onClick={() => void scanning.setViews(views.toSpliced(at, 1))}
              >
                Remove
              </button>
            </li>
          ))}
        </ol>
        {advice && <p role="status">{advice}</p>}
        {result && (
          <div class="row">
            <button class="lit" disabled={task !== undefined} onClick={accept}>
              Use this layout
            </button>
          </div>
        )}
      </section>
    </div>
  );
}

// Shows one patch on the whole page, and stores none of what is played.
import { storedAssets } from '../../core/browser/assets';
import '@fontsource-variable/inter';
import { fillScreen, keepAwake } from '../../core/browser/full-screen';
import { localSettings } from '../../core/browser/settings';
import { drawsScreen } from '../../core/compile/plan';
import '../output/page.css';
import type { Catalog } from '../../core/node/definition';
import type { Notice } from '../../core/node/devices';
import { Refusal, messageOf } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import type { Master } from '../../core/show/master';
import { TwinPicture } from '../../features/leds/browser/twin-picture';
import type { TimelinePosition } from '../../features/timeline/player';
import type { Projector } from '../../features/venue/browser/projector';
import { createLive, type LivePage } from '../live';
import { catalogFor } from './catalog';
import { actionOf } from './keys';
import { Prompts } from './prompts';

export interface PlayerSource {
  patch: Patch;
  asset(hash: string): Promise<Blob | undefined>;
  /** The prefix of the keys of the patch's local settings. */
  settingsPrefix: string;
  /** Whether to start at the cue and the time that the patch had last reached. */
  resumes?: boolean;
  /** Whether the public sees the page, which then says nothing of the outputs and offers to arm none. */
  forVisitors?: boolean;
  /** Whether this is an exported site. */
  isSite?: boolean;
}

/** How often the notices, the graphics context and the current cue are checked. */
const POLL_MILLISECONDS = 500;
/** A browser that has not brought the graphics context back by now never will. */
const CONTEXT_LOST_MILLISECONDS = 20_000;

/** Windows that an earlier page opened have announced themselves by now. */
const WINDOWS_MILLISECONDS = 1200;

export async function play(chooseSource: () => Promise<PlayerSource>): Promise<void> {
  try {
    const source = await chooseSource();
    start(source, await catalogFor(source.patch));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    document.body.append(
      Object.assign(document.createElement('p'), { className: 'refusal', role: 'alert', textContent: error.message }),
    );
  }
}

function start({ patch, asset, settingsPrefix, resumes, forVisitors, isSite }: PlayerSource, catalog: Catalog): void {
  const live = createLive({
    catalog,
    assets: storedAssets(() => patch, asset),
    settingKey: (node) => settingsPrefix + node,
    isPlayer: true,
  });
  const { show, scheduler, picture, projector } = live;
  const cues = live.features.cues.player;
  const timeline = live.features.timeline.player;
  const timeKey = `${settingsPrefix}/time`;
  const prompts = new Prompts();
  const cueKey = `${settingsPrefix}/cue`;
  const drawTwin = createTwinDrawer(live);
  document.title = patch.title || 'Fieldwork';
  document.body.append(picture, projector.page, prompts.element);
  show.locked = true;
  show.open(patch);
  let cue = resumes ? localSettings.read<string>(cueKey) : undefined;
  cues.startAt(cue);
  let position = resumes ? localSettings.read<TimelinePosition>(timeKey) : undefined;
  timeline.startAt(position);

  keepAwake();
  addEventListener('click', ({ target }) => target instanceof HTMLCanvasElement && fillScreen());
  addEventListener('keydown', (event) => {
    const action = event.repeat ? undefined : actionOf(event, show, () => scheduler.restart());
    if (action) event.preventDefault();
    action?.();
  });
  const windowNotices = openOtherDisplays(projector);
  let polledAt = 0;
  let drawnAt = performance.now();
  const after = (_seconds: number, now: number): void => {
    drawTwin();
    if (now - polledAt < POLL_MILLISECONDS) return;
    polledAt = now;
    const isOutput = ({ node }: { node: string }): boolean =>
      Object.keys(scheduler.instance(node)?.node.definition.outputs ?? {}).length === 0;
    const notices = scheduler.notices().filter((notice) => !(forVisitors && isOutput(notice)));
    prompts.update([...masterNotices(show.master), ...windowNotices(), ...notices]);
    if (!scheduler.lost) drawnAt = now;
    else if (now - drawnAt > CONTEXT_LOST_MILLISECONDS) location.reload();
    if (!resumes || !scheduler.drawing || scheduler.busy) return;
    if (cue !== cues.list.cueToResume) localSettings.write(cueKey, (cue = cues.list.cueToResume));
    if (JSON.stringify(position) !== JSON.stringify(timeline.resumePoint))
      localSettings.write(timeKey, (position = timeline.resumePoint));
  };
  live.start({ after, mayHaveRemote: !isSite });
}

/** Opens the windows of the venue's other displays. Returns a function that offers to open those that are missing. */
function openOtherDisplays(projector: Projector): () => (Notice & { node: string })[] {
  const isAnyMissing = (): boolean => projector.displays.open.length < projector.venue.displays.length;
  const run = (): void =>
    void import('../../features/venue/browser/open-windows')
      .then(({ openOtherWindows }) => openOtherWindows(projector.displays.windows, projector.venue))
      .catch((error: unknown) => console.error(messageOf(error)));
  void projector.ready.then(() => setTimeout(() => projector.venue.displays.length > 1 && run(), WINDOWS_MILLISECONDS));
  const message = 'Some of the venue’s displays have no window. Allow pop-ups, and they open by themselves.';
  return () => (isAnyMissing() ? [{ node: '', severity: 'info', message, action: { label: 'Open them', run } }] : []);
}

/** The player has no other way to say why the picture is dark or still. */
function masterNotices(master: Master): (Notice & { node: string })[] {
  const { blackout, frozen, level } = master.state;
  const notices = [
    [blackout, 'Blackout is on.', 'Lift it', { blackout: false }],
    [frozen, 'Freeze is on.', 'Release it', { frozen: false }],
    [level < 1, `The master is at ${Math.round(100 * level)}%.`, 'Raise it', { level: 1 }],
  ] as const;
  return notices.flatMap(([applies, message, label, changes]) =>
    applies ? { node: '', severity: 'info' as const, message, action: { label, run: () => master.set(changes) } } : [],
  );
}

/**
 * Returns a function that draws the twin, which a patch without a screen shows instead. LEDs freeze and black out by
 * themselves, so the twin lies over the projector's cover.
 */
function createTwinDrawer({ scheduler, features, projector }: LivePage): () => void {
  const { ledOutputs } = features.leds;
  const twin = new TwinPicture(ledOutputs);
  let isWanted = false;
  return () => {
    const outputs = [...ledOutputs.outputs.values()].filter(({ layout }) => layout.count > 0);
    if (outputs.length === 0) return;
    // While the context is lost there is no plan, which says nothing about a screen.
    if (!isWanted && scheduler.plan && !drawsScreen(scheduler.plan.passes)) {
      isWanted = true;
      void twin.load();
    }
    const pixels = (side: number): number => Math.round(side * devicePixelRatio) || 1;
    const canvas = twin.draw([pixels(innerWidth), pixels(innerHeight)], outputs);
    if (canvas && !canvas.isConnected) projector.page.after(canvas);
  };
}

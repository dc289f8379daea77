// What the timeline's panel shows: the stretch in view, the lanes, the ruler, and what a drag snaps to.
import { computed, signal } from '@preact/signals';
import { localSettings } from '../../../core/browser/settings';
import type { Waveform } from '../../sound/runtime';
import { Bars } from '../bars';
import { KeyEditing, spanOf } from './key-editing';
import { lanesBetween, lanesOf, type Lane } from './lanes';
import type { MarkerEditing } from './markers';
import type { TimeArea } from './paint-lanes';
import { TimeView } from './view';
import type { Workspace } from './workspace';

const SNAP_PIXELS = 7;
/** An empty timeline shows this much. */
const LEAST_FIT_SECONDS = 20;
const SETTINGS_KEY = 'timeline';

export const SNAPS = {
  grid: 'Beats, or the ruler’s lines',
  onsets: 'Onsets in the sound',
  keys: 'Other keys, markers and the playhead',
};

interface Settings extends Record<keyof typeof SNAPS, boolean> {
  /** Without a choice, the ruler is in bars if there is a tempo track. */
  inBars?: boolean;
  height?: number;
}

export class PanelState {
  readonly workspace: Workspace;
  readonly markerEditing: MarkerEditing;
  readonly keys: KeyEditing;
  readonly settings = signal<Settings>({
    grid: true,
    onsets: true,
    keys: true,

    ...localSettings.read<object>(SETTINGS_KEY),
  });
  readonly view = signal(new TimeView(0, 40, 800));
  readonly scrollTop = signal(0);
  /** The height in which lanes can be seen. */
  readonly lanesHeight = signal(0);
  /** The targets of the tracks that are shown tall. */
  readonly tall = signal<ReadonlySet<string>>(new Set());
  readonly box = signal<TimeArea | undefined>(undefined);
  readonly snapped = signal<number | undefined>(undefined);
  readonly waveform = signal<Waveform | undefined>(undefined);
  readonly lanes = computed(() => {
    const lanes = lanesOf(this.workspace.session.patch.value, this.workspace.session.show.live, this.tall.value);
    // A scale that changed under a drag would move the key away from the pointer.
    if (this.dragging.value) for (const lane of lanes) lane.scale = this.#scales.get(lane.target) ?? lane.scale;
    else this.#scales = new Map(lanes.map(({ target, scale }) => [target, scale]));
    return lanes;
  });
  readonly lanesInView = computed(() =>
    lanesBetween(this.lanes.value, this.scrollTop.value, this.scrollTop.value + this.lanesHeight.value),
  );
  readonly markers = computed(() => this.markerEditing.list(this.workspace.session.patch.value));
  /** Undefined while the ruler is in time. */
  readonly bars = computed(() => {
    const bars = new Bars(this.workspace.session.patch.value);
    return (this.settings.value.inBars ?? bars.isTracked) ? bars : undefined;
  });
  readonly grid = computed(() => this.view.value.grid(this.bars.value));
  /** The times and heights that the selection covers, if it has a length to stretch. */
  readonly stretch = computed((): TimeArea | undefined => {
    const { selected } = this.keys;
    const [from, to] = spanOf(selected);
    const targets = new Set(selected.map(({ target }) => target));
    const lanes = this.lanes.value.filter(({ target }) => targets.has(target));
    const last = lanes.at(-1);
    return to > from && lanes[0] && last ? { from, to, top: lanes[0].top, bottom: last.top + last.height } : undefined;
  });
  /** The view is turned to keep up with the playhead, until the user looks elsewhere. */
  followsPlayhead = true;
  /** The view shows the whole timeline, and goes on doing so until the user moves it. */
  isFitted = true;
  /** Neither the view nor a lane's scale moves by itself under a drag. */
  readonly dragging = signal(false);
  #scales = new Map<string, Lane['scale']>();

  constructor(workspace: Workspace, markerEditing: MarkerEditing) {
    this.workspace = workspace;
    this.markerEditing = markerEditing;
    this.keys = new KeyEditing(workspace);
  }

  get currentLane(): Lane | undefined {
    const lanes = this.lanes.value;
    return lanes.find(({ target }) => target === this.workspace.currentTrack.value) ?? lanes[0];
  }

  /** The time between two lines of the ruler. */
  get gridSeconds(): number {
    const [first, second] = this.grid.value;
    return first && second ? second.seconds - first.seconds : 1;
  }

  adjust(changes: Partial<Settings>): void {
    localSettings.write(SETTINGS_KEY, (this.settings.value = { ...this.settings.value, ...changes }));
  }

  /** For the user's own moves of the view. */
  look(view: TimeView): void {
    this.view.value = view;
    this.isFitted = false;
    this.followsPlayhead = view.showing(this.workspace.player.seconds) === view;
  }

  fit(): void {
    this.view.value = this.view.peek().fitting(0, Math.max(LEAST_FIT_SECONDS, this.workspace.player.length));
    this.isFitted = this.followsPlayhead = true;
  }

  toggleTall(target: string): void {
    const tall = new Set(this.tall.value);
    if (!tall.delete(target)) tall.add(target);
    this.tall.value = tall;
  }

  /** The nearest thing to snap to, or else the time itself. Keys that are selected are not snapped to. */
  snap(
    seconds: number,
    { own, reachPixels = SNAP_PIXELS }: { own?: 'playhead' | { marker: string }; reachPixels?: number } = {},
  ): number {
    const { grid, onsets, keys } = this.settings.value;
    const reach = reachPixels / this.view.value.pixelsPerSecond;
    const from = seconds - reach;
    const to = seconds + reach;
    const { selection, player } = this.workspace;
    const otherKeys = (): number[] => [
      ...this.lanesInView.value.flatMap(({ curve, target }) =>
        (curve?.between(from, to) ?? []).flatMap(({ id, at }) =>
          !own && selection.value.get(target)?.has(id) ? [] : at,
        ),
      ),
      ...this.markers.value.flatMap(({ id, at }) => (typeof own === 'object' && own.marker === id ? [] : at)),
      ...(own === 'playhead' || this.workspace.isPlaying ? [] : [player.seconds]),
    ];
    const candidates = [
      ...(keys ? otherKeys() : []),
      ...(grid ? this.grid.value.map((line) => line.seconds) : []),
      ...((onsets && this.waveform.value?.onsetsBetween(from, to)) || []),
    ];
    const nearest = candidates.reduce(
      (best, next) => (Math.abs(next - seconds) < Math.abs(best - seconds) - 0.1 * reach ? next : best),
      Infinity,
    );
    this.snapped.value = Math.abs(nearest - seconds) <= reach ? nearest : undefined;
    return Math.max(0, this.snapped.value ?? seconds);
  }
}

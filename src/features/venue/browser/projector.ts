// Presents each finished frame: on this page, in the displays' windows, and to whatever records it. One surface, or
// the plain first screen, is drawn by the screen's own pass. For anything more, the mapper is fetched.
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import { localSettings } from '../../../core/browser/settings';
import type { Pin } from '../../../core/node/corner-pin';
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Master } from '../../../core/show/master';
import { type Correction, correctionOf, isSingleSurface } from '../single-surface';
import { type Display, PLAIN_SURFACE, PLAIN_VENUE } from '../venue';
import { copy, copyOf, blackFrame, drawFitted } from './canvases';
import { Displays } from './displays';
import { type PictureSource, type PictureFeed, PAGE, sizeOfSource, feedsOf } from './feeds';
import { projectedName, UNCORRECTED, FrozenPictures } from './frozen-pictures';
import type { Mapper } from './mapper';
import type { VenueStore } from './store';

export interface PictureTap {
  /** Call it straight after a frame, and read the canvas at once. A frozen picture is held at full level. */
  frame(): { canvas: HTMLCanvasElement; isFrozen: boolean } | undefined;
  close(): void;
}

/** What a plan draws: the first screen as it is, that screen on one surface, or the mapper's views. */
type Mode = 'plain' | 'projected' | 'mapped';

interface Options {
  picture: HTMLCanvasElement;
  master: Master;
  frames: FrozenFrames;
  /** As in the player, this page is itself the first display. */
  fillsPage: boolean;
  createMapper(): Promise<Mapper>;
}

const BLACK = 'brightness(0)';

export class Projector {
  /** A canvas that lies over the picture while this page is frozen or blacked out, or the mapper draws. */
  readonly cover = Object.assign(document.createElement('canvas'), { hidden: true });
  /** Holds the cover in a page that is a display, beside the canvases of any others that share its window. */
  readonly page = document.createElement('div');
  readonly displays: Displays;
  /** Resolves once the machine's venue is known. */
  readonly ready: Promise<unknown>;
  venue = PLAIN_VENUE;
  /** The GLSL of the test card, while that is shown. */
  testCard: string | undefined;
  /** The name of the screen that the editor shows, if it is not the first. */
  editorScreen = '';
  /** Something lies over the editor's picture, so that the mapper need not draw it. */
  isPictureCovered = false;
  /** Something else is drawing in the displays' windows. */
  isSuspended = false;
  readonly #options: Options;
  readonly #frozen: FrozenPictures;
  /** By the key of each one's view. */
  readonly #taps = new Map<string, PictureSource>();
  /** The frozen picture that each canvas shows, if any. */
  readonly #showing = new WeakMap<HTMLCanvasElement, HTMLCanvasElement>();
  readonly #correctionMemo = new Memo<Correction>();
  #correction: Correction = { correction: {}, values: {} };
  #store: Promise<VenueStore> | undefined;
  #loadedStore: VenueStore | undefined;
  #mapper: Mapper | undefined;
  #isMapperAsked = false;
  #black: HTMLCanvasElement | undefined;
  #feeds: readonly PictureFeed[] = [];
  #tapCount = 0;
  #wanted: Mode = 'plain';
  #running: Mode = 'plain';
  /** The frame that is being drawn is the one to freeze. */
  #isFreezing = false;
  /** This page ran before the freeze, and has yet to keep a frame for each display that is closed. */
  #needsSpares = false;

  constructor(options: Options) {
    const { master, frames, fillsPage } = (this.#options = options);
    this.displays = new Displays(fillsPage ? this.page : undefined);
    this.#frozen = new FrozenPictures(frames);
    // A canvas that nothing has been drawn on is transparent, however far it is dimmed.
    Object.assign(this.cover.style, { background: '#000', pointerEvents: 'none' });
    if (fillsPage) this.page.append(this.cover);
    const isVenueKey = (key: string): boolean => /^(venue|projection$)/.test(key);
    this.ready = localSettings.keys('').some(isVenueKey) ? this.venues() : Promise.resolve();
    // A player follows what is set in an editor beside it.
    localSettings.onChange((key) => isVenueKey(key) && void this.venues().then((store) => store.follow(key)));
    if (master.state.frozen) void this.#frozen.restore(this.ready.then(() => this.venue.displays));
    master.onChange(() => this.#applyMaster());
    this.#applyMaster();
  }

  /** Fetches the code that keeps venues, which a machine that has none does without. */
  venues(): Promise<VenueStore> {
    return (this.#store ??= import('./store').then(
      ({ VenueStore }) => (this.#loadedStore = new VenueStore((venue) => (this.venue = venue))),
    ));
  }

  /** See `Devices.cameraAlignment`. */
  cameraAlignment(label: string, stage: Size): Pin | undefined {
    return this.#loadedStore?.cameraAlignment(label, stage);
  }

  /** Whether the GPU's canvas shows anything but the first screen as it is. */
  get isCorrected(): boolean {
    return this.#wanted !== 'plain' || this.#running !== 'plain';
  }

  /** What the editor shows. */
  get picture(): HTMLCanvasElement {
    return this.#running === 'mapped' ? this.cover : this.#options.picture;
  }

  /** The first screen as it was frozen, if it has been kept. */
  get uncorrectedFrozenFrame(): HTMLCanvasElement | undefined {
    return this.#frozen.get(UNCORRECTED);
  }

  keepUncorrected(frame: HTMLCanvasElement): void {
    if (this.#options.master.state.frozen) this.#frozen.keep(UNCORRECTED, frame);
  }

  sizeOf(source: PictureSource, stage: Size): Size {
    return sizeOfSource(source, this.venue, this.displays.open, stage);
  }

  /** Has the source drawn in every frame, until the tap is closed. */
  tap(source: PictureSource): PictureTap {
    const key = `tap${this.#tapCount++}`;
    const own = document.createElement('canvas');
    this.#taps.set(key, source);
    return {
      frame: () => {
        const { picture } = this.#options;
        const feed = this.#feeds.find(
          ({ view }) => view.key === ('display' in source && !source.venue ? `display${source.display}` : key),
        );
        const frozen = feed && this.#frozenPictureOf(feed);
        if (frozen) return { canvas: frozen, isFrozen: true };
        const size = feed && this.#putOnCanvas(feed);
        if (size && this.#running === 'mapped') copy(picture, own, size);
        return size && { canvas: this.#running === 'mapped' ? own : picture, isFrozen: false };
      },
      close: () => void this.#taps.delete(key),
    };
  }

  /** Works out what the next frame is to draw, and returns what the screen's own pass is to do. */
  prepare(stage: Size, now: number): Correction {
    const { master } = this.#options;
    const { venue, testCard: card, displays } = this;
    displays.measure(venue, now);
    const editor = this.#options.fillsPage
      ? undefined
      : { cover: this.cover, screen: this.editorScreen, isCovered: this.isPictureCovered };
    const spare = this.#displaysToFreeze();
    this.#feeds = feedsOf({ venue, stage, open: displays.open, taps: this.#taps, spare, editor });
    const isMapped = this.#feeds.some(({ isOwnPass }) => !isOwnPass);
    this.#wanted = isMapped ? 'mapped' : displays.open.length > 0 ? 'projected' : 'plain';
    // A frame that was frozen before there was a projector would spill past its mask.
    const lacksFrame =
      this.#frozen.isEmpty ||
      spare.length > 0 ||
      (displays.open.length > 0 &&
        isSingleSurface(venue) &&
        !this.#frozen.get(projectedName(venue.displays[0] as Display)));
    this.#isFreezing = master.state.frozen && !this.#frozen.isRestoring && lacksFrame;
    // A frame is frozen at full level, so that the fader still has its whole range.
    const level = this.#isFreezing ? 1 : master.level;

    if (isMapped && !this.#isMapperAsked) void this.#options.createMapper().then((mapper) => (this.#mapper = mapper));
    this.#isMapperAsked ||= isMapped;
    if (this.#mapper) this.#mapper.level = level;
    const size = this.#mapper?.want(isMapped ? this.#feeds.map(({ view }) => view) : [], card !== undefined);
    if (!isMapped) {
      const projected = this.#wanted === 'projected' ? this.sizeOf({ display: 0 }, stage) : undefined;
      this.#correction = this.#correctionMemo.get([venue, projected, card, stage], () => {
        const own = projected && correctionOf(venue.displays[0] as Display, stage, projected);
        return { correction: { ...own?.correction, card }, values: own?.values ?? {} };
      });
    }
    // The plan that still runs needs its numbers until the mapper's is ready.
    this.#correction.values.level = level;
    return isMapped && size ? { correction: { size }, values: this.#correction.values } : this.#correction;
  }

  /** Call this straight after a frame has been drawn, with whether its plan is the latest. */
  present(isUpToDate: boolean): void {
    const { picture, master } = this.#options;
    if (this.#mapper?.isRunning) this.#running = 'mapped';
    else if (isUpToDate && this.#wanted !== 'mapped') this.#running = this.#wanted;
    else if (this.#running === 'mapped' || this.#wanted === 'plain') this.#running = 'plain';
    if (!master.state.frozen) this.#frozen.clear();
    else if (this.#isFreezing) this.#freeze();
    for (const feed of this.#frozen.isRestoring ? [] : this.#feeds) {
      const frozen = this.#frozenPictureOf(feed);
      // Unless the mapper draws, this page shows the GPU's canvas itself.
      const canvases = feed.canvases.filter((canvas) => canvas !== this.cover || frozen || this.#running === 'mapped');
      const size = !frozen && canvases.length > 0 && this.#putOnCanvas(feed);
      for (const canvas of canvases) {
        if (this.isSuspended && canvas !== this.cover) this.#showing.delete(canvas);
        else if (frozen && this.#showing.get(canvas) !== frozen) {
          copy(frozen, canvas);
          this.#showing.set(canvas, frozen);
        } else if (size) {
          copy(picture, canvas, size);
          this.#showing.delete(canvas);
        }
      }
    }
    this.#applyMaster();
  }

  /**
   * Once what is seen has been frozen, the closed displays are drawn for one frame, so that they have a picture if they
   * open during the freeze. A single surface can be drawn when its window opens.
   */
  #displaysToFreeze(): number[] {
    const { frozen } = this.#options.master.state;
    if (!frozen) this.#needsSpares = true;
    if (!frozen || !this.#needsSpares || this.#frozen.isEmpty) return [];
    const lacking = (isSingleSurface(this.venue) ? [] : this.venue.displays).flatMap((display, index) =>
      this.#frozen.get(projectedName(display)) ? [] : index,
    );
    this.#needsSpares = lacking.length > 0;
    return lacking;
  }

  /** Returns the size of the feed's picture on the GPU's canvas, if the running plan has drawn one. */
  #putOnCanvas({ view }: PictureFeed): Size | undefined {
    const { width, height } = this.#options.picture;
    if (this.#running === 'mapped') return this.#mapper?.show(view.key);
    const isDrawn = this.#running === 'plain' ? 'screen' in view && !view.screen : view.key === 'display0';
    return isDrawn ? [width, height] : undefined;
  }

  #freeze(): void {
    for (const feed of this.#feeds) {
      const { frozenAs } = feed;
      const size = frozenAs && !this.#frozen.get(frozenAs) && this.#putOnCanvas(feed);
      if (!size) continue;
      const frame = copyOf(this.#options.picture, size);
      const { corners, mask, edges } = this.venue.displays[0]?.surfaces[0] ?? PLAIN_SURFACE;
      const earlier = feed.view.key === 'display0' && isSingleSurface(this.venue) && this.#frozen.get(UNCORRECTED);
      // A frame that was frozen before there was a projector can stay, between bars, if the venue does not shape it.
      if (earlier && !corners && mask.length === 0 && !edges.some(Boolean)) drawFitted(earlier, frame);
      this.#frozen.keep(frozenAs, frame, 'display' in feed.view && feed.canvases.length === 0);
    }
  }

  /** What has no frozen picture, such as a display that was added during the freeze, stays black. */
  #frozenPictureOf({ frozenAs, view }: PictureFeed): HTMLCanvasElement | undefined {
    if (!frozenAs || this.#frozen.isEmpty) return undefined;
    const substitute = view.key === PAGE ? this.#frozen.any : undefined;
    return this.#frozen.get(frozenAs) ?? substitute ?? (this.#black ??= blackFrame());
  }

  /** Applies blackout and the master level as CSS filters, so a blackout works even while nothing can be drawn. */
  #applyMaster(): void {
    const { cover, displays } = this;
    const { master, fillsPage } = this.#options;
    const { isRestoring, isEmpty } = this.#frozen;
    const { blackout } = master.state;
    const isPageSeen = fillsPage || displays.windows.from(0).length === 0;
    const filterOf = (canvas: HTMLCanvasElement): string => {
      if (canvas === cover && !isPageSeen) return '';
      if (blackout || (isRestoring && canvas === cover)) return BLACK;
      return this.#showing.has(canvas) ? `brightness(${master.level})` : '';
    };
    const setFilter = ({ style }: HTMLCanvasElement, filter: string): void =>
      void (style.filter !== filter && (style.filter = filter));
    const used = new Set([cover, ...displays.open.flatMap(({ canvases }) => canvases)]);
    for (const canvas of used) setFilter(canvas, filterOf(canvas));
    // A window has just opened, or the venue has no display for it.
    for (const canvas of displays.windowCanvases) if (!used.has(canvas)) setFilter(canvas, BLACK);
    const isMapped = this.#running === 'mapped' || (fillsPage && this.#wanted === 'mapped');
    const hidden = !isMapped && !(isPageSeen && (blackout || !isEmpty || isRestoring));
    if (cover.hidden !== hidden) cover.hidden = hidden;
  }
}

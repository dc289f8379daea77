// Presents the finished picture: on this page's canvas, or in a window on another screen.
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import { localSettings } from '../../../core/browser/settings';
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Master } from '../../../core/show/master';
import { correctionOf, readProjection, type Correction, type Projection } from '../projection';
import { OutputWindow } from './output-window';

const PROJECTION_SETTING = 'projection';
/** Each size needs a new program, so a window's new size is used only once it has stayed the same for this long. */
const RESIZE_MILLISECONDS = 250;
/** The name under which the frozen frame is stored with the venue's corners and mask. */
const PROJECTED_FRAME = 'projected picture';
/** The same, without them. */
const UNCORRECTED_FRAME = 'picture';

export class Projector {
  /** A canvas that lies over the picture while this page itself is frozen or blacked out. */
  readonly cover = Object.assign(document.createElement('canvas'), { hidden: true });
  readonly window = new OutputWindow();
  projection: Projection = readProjection(localSettings.read(PROJECTION_SETTING));
  showsTestCard = false;
  /** The size in pixels of the window that is being projected, if there is one. */
  screen: Size | undefined;
  readonly #picture: HTMLCanvasElement;
  readonly #master: Master;
  readonly #fillsPage: boolean;
  readonly #frames: FrozenFrames;
  /** This page opened during a freeze, and is still reading the frame that an earlier page stored. */
  #restoring: boolean;
  #resized = { to: '', at: 0 };
  readonly #correctionMemo = new Memo<Correction>();
  /** The canvas that shows the frozen frame. The cover keeps that frame, so that it outlasts a window. */
  #frozenSurface: HTMLCanvasElement | undefined;
  #frozen: { projected: boolean } | undefined;
  #uncorrected: HTMLCanvasElement | undefined;
  /** The frame that is being drawn is the one to freeze. */
  #freezing = false;
  /** The running plan was made for a projector, with its corners and its mask. */
  #isPlanProjected = false;

  /** With `fillsPage`, as in the player, this page is itself the projected window. */
  constructor(picture: HTMLCanvasElement, master: Master, fillsPage: boolean, frames: FrozenFrames) {
    this.#frames = frames;
    this.#restoring = master.state.frozen;
    this.#picture = picture;
    this.#master = master;
    this.#fillsPage = fillsPage;
    // A canvas that nothing has been drawn on is transparent, however far it is dimmed.
    this.cover.style.background = '#000';
    master.onChange(() => this.#applyMaster());
    this.#applyMaster();
    if (this.#restoring) void this.#restore().finally(() => (this.#restoring = false));
    // A player follows what is set in an editor beside it.
    localSettings.onChange(
      (key) => key === PROJECTION_SETTING && (this.projection = readProjection(localSettings.read(PROJECTION_SETTING))),
    );
  }

  adjust(changes: Partial<Projection>): void {
    localSettings.write(PROJECTION_SETTING, (this.projection = { ...this.projection, ...changes }));
  }

  /** What the next frame's last pass is to do. */
  correction(stage: Size, now: number): Correction {
    this.#measureScreen(now);
    const { projection, screen, showsTestCard } = this;
    const result = this.#correctionMemo.get([projection, screen, showsTestCard, stage], () => {
      const { correction, values } = screen ? correctionOf(projection, stage, screen) : { correction: {}, values: {} };
      return { correction: { ...correction, card: showsTestCard }, values };
    });
    const {
      level,
      state: { frozen },
    } = this.#master;
    // A frame that was frozen before there was a projector would spill past its mask.
    this.#freezing = frozen && !this.#restoring && (!this.#frozen || (!this.#frozen.projected && screen !== undefined));
    // A frame is frozen at full level, so that the fader still has its whole range.
    result.values.level = this.#freezing ? 1 : level;
    return result;
  }

  /**
   * Call this straight after a frame has been drawn, with whether its plan had the latest correction. During a freeze
   * the editor's own picture keeps running.
   */
  present(upToDate: boolean): void {
    const surface = this.#surface;
    const { cover } = this;
    const { frozen } = this.#master.state;
    this.#isPlanProjected = this.screen !== undefined && (this.#isPlanProjected || upToDate);
    if (!frozen) this.#frozen = this.#frozenSurface = this.#uncorrected = undefined;
    if (!this.#restoring && (this.#isPlanProjected || surface === cover)) {
      if (frozen && this.#freezing) {
        this.#freeze();
      }
      if (surface !== cover && surface !== this.#frozenSurface) copy(this.#frozen ? cover : this.#picture, surface);
      if (this.#frozen) this.#frozenSurface = surface;
    }
    this.#applyMaster();
  }

  /** The frame that the audience sees while the picture is frozen. */
  get frozen(): HTMLCanvasElement | undefined {
    return this.#frozen && this.cover;
  }

  /** The frozen frame without the venue's corners and mask, if there is one. */
  async uncorrectedFrozenFrame(): Promise<HTMLCanvasElement | undefined> {
    const stored = this.#frozen && !this.#uncorrected && (await this.#frames.find<ImageData>(UNCORRECTED_FRAME));
    return stored ? copyOf(await createImageBitmap(stored)) : this.#uncorrected;
  }

  /** Stores the uncorrected version of a frame that was frozen with the venue's corners and mask. */
  keepUncorrected(frame: HTMLCanvasElement): void {
    if (this.#master.state.frozen) this.#storeFrame(UNCORRECTED_FRAME, (this.#uncorrected = frame));
  }

  #freeze(): void {
    const { cover } = this;
    const { corners, mask, edges } = this.projection;
    // A frame that was frozen before there was a projector can stay, between bars, if the venue does not shape it.
    const earlier = this.#frozen && !corners && mask.length === 0 && !edges.some(Boolean) ? copyOf(cover) : undefined;
    copy(this.#picture, cover);
    if (earlier) drawFitted(earlier, cover);
    this.#frozen = { projected: this.#isPlanProjected };
    this.#frozenSurface = undefined;
    if (this.#isPlanProjected) this.#storeFrame(PROJECTED_FRAME, cover);
    else this.keepUncorrected(copyOf(cover));
  }

  #storeFrame(name: string, frame: HTMLCanvasElement): void {
    const pixels = frame.getContext('2d')?.getImageData(0, 0, frame.width, frame.height);
    // A tab in the background may have another patch open.
    if (pixels && (name === PROJECTED_FRAME || !document.hidden)) this.#frames.keep(name, pixels);
  }

  async #restore(): Promise<void> {
    const projected = await this.#frames.find<ImageData>(PROJECTED_FRAME);
    const frame = projected ?? (await this.#frames.find<ImageData>(UNCORRECTED_FRAME));
    if (!frame) return;
    copy(await createImageBitmap(frame), this.cover);
    this.#frozen = { projected: projected !== undefined };
  }

  get #surface(): HTMLCanvasElement {
    return this.window.canvas ?? this.cover;
  }

  /** Applies blackout and the master level as CSS filters, so a blackout works even while nothing can be drawn. */
  #applyMaster(): void {
    const surface = this.#surface;
    const { cover } = this;
    const {
      level,
      state: { blackout },
    } = this.#master;
    const showsFrozenFrame = this.#frozenSurface === surface;
    // A player's own page is seen too, even with an output window.
    const usesCover = surface === cover || this.#fillsPage;
    for (const canvas of new Set(usesCover ? [surface, cover] : [surface])) {
      const isBlack = blackout || (this.#restoring && canvas === cover);
      const filter = isBlack
        ? 'brightness(0)'
        : showsFrozenFrame || (this.#frozen && canvas === cover)
          ? `brightness(${level})`
          : '';
      if (canvas.style.filter !== filter) canvas.style.filter = filter;
    }
    const hidden = !usesCover || !(blackout || this.#frozen || this.#restoring);
    if (cover.hidden !== hidden) cover.hidden = hidden;
  }

  #measureScreen(now: number): void {
    const view = this.window.view ?? (this.#fillsPage ? window : undefined);
    if (!view) return void (this.screen = undefined);
    const size = [view.innerWidth, view.innerHeight].map((side) =>
      Math.max(1, Math.round(side * view.devicePixelRatio)),
    );
    if (String(size) !== this.#resized.to) this.#resized = { to: String(size), at: now };
    const hasSettled = now - this.#resized.at > RESIZE_MILLISECONDS;
    if (!this.screen || (hasSettled && String(size) !== String(this.screen))) this.screen = size as unknown as Size;
  }
}

function copy(from: HTMLCanvasElement | ImageBitmap, to: HTMLCanvasElement): void {
  if (to.width !== from.width || to.height !== from.height)
    Object.assign(to, { width: from.width, height: from.height });
  to.getContext('2d', { alpha: false })?.drawImage(from, 0, 0);
}

function copyOf(from: HTMLCanvasElement | ImageBitmap): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  copy(from, canvas);
  return canvas;
}

function drawFitted(from: HTMLCanvasElement, to: HTMLCanvasElement): void {
  const scale = Math.min(to.width / from.width, to.height / from.height);
  const width = scale * from.width;
  const height = scale * from.height;
  const context = to.getContext('2d');
  context?.fillRect(0, 0, to.width, to.height);
  context?.drawImage(from, (to.width - width) / 2, (to.height - height) / 2, width, height);
}

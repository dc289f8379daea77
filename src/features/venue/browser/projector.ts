import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import { localSettings } from '../../../core/browser/settings';
// The picture's last stretch: to this page's canvas, or on to a window on another screen.
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Master } from '../../../core/show/master';
import { correctionOf, readProjection, type Correction, type Projection } from '../projection';
import { OutputWindow } from './output-window';

const PROJECTION = 'projection';
/** Each size is a new program, so a window that is being dragged to size is left until it rests. */
const RESIZE_MILLISECONDS = 250;
/** The frozen frame, with the venue's corners and mask, and without. */
const PROJECTED = 'projected picture';
const PLAIN = 'picture';

export class Projector {
  /** It lies over the picture while this page itself is frozen or blacked out. */
  readonly cover = Object.assign(document.createElement('canvas'), { hidden: true });
  readonly window = new OutputWindow();
  projection: Projection = readProjection(localSettings.read(PROJECTION));
  card = false;
  /** The pixels of what is being projected on, if anything is. */
  screen: Size | undefined;
  readonly #picture: HTMLCanvasElement;
  readonly #master: Master;
  readonly #fills: boolean;
  readonly #frames: FrozenFrames;
  /** It began during a freeze, and the frame that an earlier page held is being read. */
  #restoring: boolean;
  #resized = { to: '', at: 0 };
  readonly #finished = new Memo<Correction>();
  /** The canvas that shows the frozen frame. The cover keeps that frame, so that it outlasts a window. */
  #holding: HTMLCanvasElement | undefined;
  #frozen: { projected: boolean } | undefined;
  #plain: HTMLCanvasElement | undefined;
  /** The frame that is being drawn is the one to freeze. */
  #freezing = false;
  /** The running plan was made for a projector, with its corners and its mask. */
  #projected = false;

  /** A page that the picture `fills` is itself the projector. */
  constructor(picture: HTMLCanvasElement, master: Master, fills: boolean, frames: FrozenFrames) {
    this.#frames = frames;
    this.#restoring = master.state.frozen;
    this.#picture = picture;
    this.#master = master;
    this.#fills = fills;
    // A canvas that nothing has been drawn on is transparent, however far it is dimmed.
    this.cover.style.background = '#000';
    master.onChange(() => this.#shade());
    this.#shade();
    if (this.#restoring) void this.#restore().finally(() => (this.#restoring = false));
    // A player follows what is set in an editor beside it.
    localSettings.onChange(
      (key) => key === PROJECTION && (this.projection = readProjection(localSettings.read(PROJECTION))),
    );
  }

  adjust(changes: Partial<Projection>): void {
    localSettings.write(PROJECTION, (this.projection = { ...this.projection, ...changes }));
  }

  /** What the next frame's last pass is to do. */
  correction(stage: Size, now: number): Correction {
    this.#measure(now);
    const { projection, screen, card } = this;
    const finished = this.#finished.get([projection, screen, card, stage], () => {
      const { correction, values } = screen ? correctionOf(projection, stage, screen) : { correction: {}, values: {} };
      return { correction: { ...correction, card }, values };
    });
    const { frozen, level } = this.#master.state;
    // A frame that was frozen before there was a projector would spill past its mask.
    this.#freezing = frozen && !this.#restoring && (!this.#frozen || (!this.#frozen.projected && screen !== undefined));
    // A frame is frozen at full level, so that the fader still has its whole range.
    finished.values.level = this.#freezing ? 1 : level;
    return finished;
  }

  /**
   * Called straight after a frame has been drawn, and told whether that had the latest finish. While frozen, the
   * editor's own picture goes on.
   */
  present(upToDate: boolean): void {
    const surface = this.#surface;
    const { cover } = this;
    const { frozen } = this.#master.state;
    this.#projected = this.screen !== undefined && (this.#projected || upToDate);
    if (!frozen) this.#frozen = this.#holding = this.#plain = undefined;
    if (!this.#restoring && (this.#projected || surface === cover)) {
      if (frozen && this.#freezing) {
        this.#freeze();
      }
      if (surface !== cover && surface !== this.#holding) copy(this.#frozen ? cover : this.#picture, surface);
      if (this.#frozen) this.#holding = surface;
    }
    this.#shade();
  }

  /** The frame that the audience sees while the picture is frozen. */
  get frozen(): HTMLCanvasElement | undefined {
    return this.#frozen && this.cover;
  }

  /** The frozen frame without the venue's corners and mask, if there is one. */
  async plainFrozen(): Promise<HTMLCanvasElement | undefined> {
    const kept = this.#frozen && !this.#plain && (await this.#frames.find<ImageData>(PLAIN));
    return kept ? copyOf(await createImageBitmap(kept)) : this.#plain;
  }

  /** For a frame that was frozen with them. */
  keepPlain(frame: HTMLCanvasElement): void {
    if (this.#master.state.frozen) this.#keep(PLAIN, (this.#plain = frame));
  }

  #freeze(): void {
    const { cover } = this;
    const { corners, mask, edges } = this.projection;
    // A frame that was frozen before there was a projector can stay, between bars, if the venue does not shape it.
    const earlier = this.#frozen && !corners && mask.length === 0 && !edges.some(Boolean) ? copyOf(cover) : undefined;
    copy(this.#picture, cover);
    if (earlier) drawFitted(earlier, cover);
    this.#frozen = { projected: this.#projected };
    this.#holding = undefined;
    if (this.#projected) this.#keep(PROJECTED, cover);
    else this.keepPlain(copyOf(cover));
  }

  #keep(name: string, frame: HTMLCanvasElement): void {
    const pixels = frame.getContext('2d')?.getImageData(0, 0, frame.width, frame.height);
    // A tab in the background may have another patch open.
    if (pixels && (name === PROJECTED || !document.hidden)) this.#frames.keep(name, pixels);
  }

  async #restore(): Promise<void> {
    const projected = await this.#frames.find<ImageData>(PROJECTED);
    const frame = projected ?? (await this.#frames.find<ImageData>(PLAIN));
    if (!frame) return;
    copy(await createImageBitmap(frame), this.cover);
    this.#frozen = { projected: projected !== undefined };
  }

  get #surface(): HTMLCanvasElement {
    return this.window.canvas ?? this.cover;
  }

  /** It needs no frame, so a blackout works even while nothing can be drawn. */
  #shade(): void {
    const surface = this.#surface;
    const { cover } = this;
    const { blackout, level } = this.#master.state;
    const isHeld = this.#holding === surface;
    // A player's own page is seen too, even with an output window.
    const covers = surface === cover || this.#fills;
    for (const canvas of new Set(covers ? [surface, cover] : [surface])) {
      const isBlack = blackout || (this.#restoring && canvas === cover);
      const filter = isBlack
        ? 'brightness(0)'
        : isHeld || (this.#frozen && canvas === cover)
          ? `brightness(${level})`
          : '';
      if (canvas.style.filter !== filter) canvas.style.filter = filter;
    }
    const hidden = !covers || !(blackout || this.#frozen || this.#restoring);
    if (cover.hidden !== hidden) cover.hidden = hidden;
  }

  #measure(now: number): void {
    const view = this.window.view ?? (this.#fills ? window : undefined);
    if (!view) return void (this.screen = undefined);
    const size = [view.innerWidth, view.innerHeight].map((side) =>
      Math.max(1, Math.round(side * view.devicePixelRatio)),
    );
    if (String(size) !== this.#resized.to) this.#resized = { to: String(size), at: now };
    const rests = now - this.#resized.at > RESIZE_MILLISECONDS;
    if (!this.screen || (rests && String(size) !== String(this.screen))) this.screen = size as unknown as Size;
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

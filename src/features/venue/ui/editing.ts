// The venue as the editor's panels see it: the document, what is selected in it, and what the projectors show meanwhile.
import { signal, type Signal } from '@preact/signals';
import type { Draft } from 'immer';
import testCardGlsl from '../../../../shaders/projector-card.glsl?raw';
import { latinKey } from '../../../core/browser/latin-key';
import type { Size } from '../../../core/node/definition';
import type { Gesture } from '../../../core/patch/history';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { isTyping } from '../../../editor/keys';
import type { Monitor } from '../../../editor/monitor';
import { sayRefusal } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import type { Projector } from '../browser/projector';
import type { VenueStore, VenueEdit } from '../browser/store';
import { extentOf, type SurfaceShape, shapeOf } from '../geometry/shape';
import { type Display, type Venue, type Surface, PLAIN_DISPLAY } from '../venue';
import type { VenueParts } from './parts';

export class VenueEditing {
  readonly venue: Signal<Venue>;
  readonly showsCard = signal(false);
  /** The surfaces' handles are in the output windows too. */
  readonly isOnProjector = signal(false);
  /** The name of the handle that has the focus, which a crosshair marks. */
  readonly focused = signal<string | undefined>(undefined);
  readonly store: VenueStore;
  readonly session: Session;
  readonly monitor: Monitor;
  readonly projector: Projector;
  readonly #selection = signal({ display: 0, surface: 0 });

  constructor(store: VenueStore, { session, monitor, projector }: VenueParts) {
    this.store = store;
    this.session = session;
    this.monitor = monitor;
    this.projector = projector;
    this.venue = signal(store.venue);
    store.onChange((venue) => (this.venue.value = venue));
    this.showsCard.subscribe((shows) => (projector.testCard = shows ? testCardGlsl : undefined));
  }

  get displayIndex(): number {
    return Math.min(this.#selection.value.display, this.venue.value.displays.length - 1);
  }

  get display(): Display {
    return this.venue.value.displays[this.displayIndex] as Display;
  }

  /** It is -1 on a display without surfaces. */
  get surfaceIndex(): number {
    return Math.min(this.#selection.value.surface, this.display.surfaces.length - 1);
  }

  get surface(): Surface | undefined {
    return this.display.surfaces[this.surfaceIndex];
  }

  get stage(): Size {
    return this.session.patch.value.stage ?? DEFAULT_STAGE;
  }

  /** A component that calls this follows the display's window. */
  pixelsOf(display: number): Size {
    void this.monitor.now.value;
    return (
      this.projector.displays.find(display)?.pixels ?? this.venue.value.displays[display]?.size ?? PLAIN_DISPLAY.size
    );
  }

  shapesOf(index: number): SurfaceShape[] {
    const venue = this.venue.value;
    const display = venue.displays[index];
    return (
      display?.surfaces.map((surface) =>
        shapeOf(surface, display, this.pixelsOf(index), extentOf(venue, this.stage)),
      ) ?? []
    );
  }

  select(display: number, surface = 0): void {
    this.#selection.value = { display, surface };
  }

  /** Runs something that changes the store, and tells the user if that is refused. */
  attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      sayRefusal(error);
    }
  }

  edit(edit: VenueEdit, gesture?: Gesture): void {
    this.attempt(() => this.store.edit(edit, gesture));
  }

  editDisplay(edit: (display: Draft<Display>) => void, gesture?: Gesture): void {
    this.edit(({ displays }) => edit(displays[this.displayIndex] as Draft<Display>), gesture);
  }

  setDisplay(changes: Partial<Display>, gesture?: Gesture): void {
    this.editDisplay((display) => Object.assign(display, changes), gesture);
  }

  setSurface(changes: Partial<Surface>, gesture?: Gesture): void {
    this.editDisplay(({ surfaces }) => Object.assign(surfaces[this.surfaceIndex] ?? {}, changes), gesture);
  }

  /** Inside the venue's panels, the keys of undo and redo are the venue's, and not the patch's. */
  readonly onKeyDown = (event: KeyboardEvent): void => {
    const key = latinKey(event);
    if (!(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y') || isTyping(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    this.attempt(() => (key === 'y' || event.shiftKey ? this.store.redo() : this.store.undo()));
  };
}

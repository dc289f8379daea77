// The venues that this machine keeps, which of them is in use, and the undo of that one.
import { produce, type Draft } from 'immer';
import { localSettings } from '../../../core/browser/settings';
import type { Pin } from '../../../core/node/corner-pin';
import type { Size } from '../../../core/node/definition';
import { Memo } from '../../../core/node/memo';
import type { Gesture } from '../../../core/patch/history';
import { Refusal, messageOf } from '../../../core/patch/refusal';
import { newId } from '../../../core/storage/stores';
import { acceptVenue, VENUE_LIMITS, venueOfProjection, storedVenue } from '../format';
import { cameraPin } from '../geometry/shape';
import { type Venue, PLAIN_VENUE, freeName } from '../venue';

const CURRENT_KEY = 'venue';
const KEY_PREFIX = 'venues/';
/** Version 1 of the browser's storage kept one projector's settings here. They are the first venue, until that is edited. */
const PROJECTION_KEY = 'projection';
const FIRST = 'first';
const MOST_UNDO_STEPS = 200;

export type VenueEdit = (venue: Draft<Venue>) => void;

export class VenueStore {
  id = FIRST;
  venue = PLAIN_VENUE;
  /** Why the venue that was in use could not be opened. It is left as it is stored. */
  fault: string | undefined;
  readonly #listeners = new Set<(venue: Venue) => void>();
  readonly #cameraPin = new Memo<Pin>();
  #earlier: Venue[] = [];
  #later: Venue[] = [];
  #gesture: Gesture | undefined;

  constructor(listener: (venue: Venue) => void) {
    this.onChange(listener);
    this.#open(localSettings.read<string>(CURRENT_KEY) ?? FIRST);
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  get canRedo(): boolean {
    return this.#later.length > 0;
  }

  /** By id. */
  names(): Map<string, string> {
    const stored = localSettings
      .keys(KEY_PREFIX)
      .map((key) => [key.slice(KEY_PREFIX.length), String(localSettings.read<Venue>(key)?.name)] as const);
    return new Map([...stored, [this.id, this.venue.name] as const].toSorted(([, a], [, b]) => a.localeCompare(b)));
  }

  /** Returns a function that removes the listener. */
  onChange(listener: (venue: Venue) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** See `Devices.cameraAlignment`. */
  cameraAlignment(label: string, stage: Size): Pin | undefined {
    const { venue } = this;
    const { camera } = venue;
    return camera?.label === label
      ? this.#cameraPin.get([venue, stage], () => cameraPin(venue, camera.corners, stage))
      : undefined;
  }

  /** Another page has changed this local setting. */
  follow(key: string): void {
    if ([CURRENT_KEY, KEY_PREFIX + this.id].includes(key)) this.#open(localSettings.read<string>(CURRENT_KEY) ?? FIRST);
  }

  choose(id: string): void {
    // The first venue is listed even if it has never been edited.
    if (this.id === FIRST) this.#write(FIRST, this.venue);
    localSettings.write(CURRENT_KEY, id);
    this.#open(id);
  }

  /** Keeps a venue beside the others, under a name of its own. Returns its id. */
  keep(venue: Venue): string {
    const id = newId();
    this.#write(id, { ...venue, name: freeName(venue.name, [...this.names().values()]) });
    this.#set(this.venue);
    return id;
  }

  remove(): void {
    const removed = this.id;
    this.choose([...this.names().keys()].find((id) => id !== removed) ?? newId());
    localSettings.write(KEY_PREFIX + removed, undefined);
    this.#set(this.venue);
  }

  /** Throws a `Refusal`, and changes nothing, if the result would not open again or cannot be stored. */
  edit(edit: VenueEdit, gesture?: Gesture): void {
    const before = this.venue;
    const venue = produce(before, (draft) => void edit(draft));
    if (venue === before) return;
    this.#write(this.id, venue);
    if (!gesture || gesture !== this.#gesture) this.#earlier = [...this.#earlier.slice(-MOST_UNDO_STEPS), before];
    this.#gesture = gesture;
    this.#later = [];
    this.#set(venue);
  }

  undo(): void {
    this.#step(this.#earlier, this.#later);
  }

  redo(): void {
    this.#step(this.#later, this.#earlier);
  }

  #step(from: Venue[], to: Venue[]): void {
    const venue = from.at(-1);
    if (!venue) return;
    this.#write(this.id, venue);
    from.pop();
    to.push(this.venue);
    this.#gesture = undefined;
    this.#set(venue);
  }

  #open(id: string): void {
    const stored = localSettings.read(KEY_PREFIX + id);
    const projection = id === FIRST && localSettings.read<object>(PROJECTION_KEY);
    let venue = projection ? venueOfProjection(projection) : PLAIN_VENUE;
    this.fault = undefined;
    try {
      if (stored) venue = acceptVenue(stored, 'The stored venue');
    } catch (error) {
      this.fault = messageOf(error);
    }
    this.id = this.fault ? newId() : id;
    this.#earlier = [];
    this.#later = [];
    this.#gesture = undefined;
    this.#set(venue);
  }

  #write(id: string, venue: Venue): void {
    const stored = storedVenue(venue);
    const json = JSON.stringify(stored);
    acceptVenue(JSON.parse(json), 'That change');
    // An export is laid out on lines, and so is longer.
    if (2 * json.length > VENUE_LIMITS.bytes)
      throw new Refusal('The venue would be too large to open again. Use coarser meshes.');
    localSettings.write(KEY_PREFIX + id, stored);
    if (JSON.stringify(localSettings.read(KEY_PREFIX + id)) !== json)
      throw new Refusal('The venue could not be stored, since the browser’s storage is full or turned off.');
    if (id === FIRST) localSettings.write(PROJECTION_KEY, undefined);
    if (this.fault && id === this.id) localSettings.write(CURRENT_KEY, id);
  }

  #set(venue: Venue): void {
    this.venue = venue;
    for (const listener of this.#listeners) listener(venue);
  }
}

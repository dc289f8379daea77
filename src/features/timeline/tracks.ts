// Lays the values of a timeline's tracks over the patch, and fires its triggers.
import { nodeOf, splitAddress } from '../../core/patch/schema';
import type { Holder } from '../../core/show/live-values';
import type { Show } from '../../core/show/show';
import type { Bars } from './bars';
import { curveOf, type TrackCurve } from './curve';
import { MASTER_TRACK } from './sections';
import { portOfTrack } from './targets';

const HOLDER: Holder = { name: 'Timeline', isDerived: true, isTrack: true };
/** A trigger fires at most this often in one frame. */
const MOST_FIRINGS = 128;

interface ValueTrack {
  address: string;
  curve: TrackCurve;
  /** Set if the track is a node's speed, to the unit in which that is counted. */
  speedIn?: 'seconds' | 'beats';
}

export class Tracks {
  /** The time of the last key. */
  end = 0;
  readonly #show: Show;
  #values: ValueTrack[] = [];
  #triggers: ValueTrack[] = [];
  #master: TrackCurve | undefined;

  constructor(show: Show) {
    this.#show = show;
  }

  /** Reads the tracks of the show's patch, which has changed. */
  update(): void {
    const { live, patch } = this.#show;
    const all = Object.entries(patch.timeline?.tracks ?? {}).flatMap(([address, track]): ValueTrack[] => {
      const port = track.muted ? undefined : portOfTrack(live, address);
      const curve = port && curveOf(track, port);
      return curve?.keys.length ? [{ address, curve, speedIn: this.#speedUnit(address) }] : [];
    });
    this.end = Math.max(0, ...all.map(({ curve }) => curve.keys.at(-1)?.at ?? 0));
    const ofNodes = all.filter(({ address }) => !address.startsWith('/'));
    this.#master = all.find(({ address }) => address === MASTER_TRACK)?.curve;
    this.#triggers = ofNodes.filter(({ curve }) => curve.port.kind === 'event');
    this.#values = ofNodes.filter(({ curve }) => curve.port.kind !== 'event');
    const tracked = new Set(this.#values.map(({ address }) => address));
    for (const address of live.heldBy(HOLDER)) if (!tracked.has(address)) live.release(address);
  }

  /** Sets every parameter that no hand has taken over. Without `bars`, a speed in beats goes by the beat as it comes. */
  write(seconds: number, bars: Bars | undefined): void {
    const { live, master } = this.#show;
    master.setTrackLevel(Number(this.#master?.valueAt(seconds) ?? 1));
    for (const { address, curve, speedIn } of this.#values) {
      const holder = live.holder(address);
      if (!holder || holder.yieldsToTracks) live.claim(address, HOLDER);
      else if (holder !== HOLDER) continue;
      live.write(address, HOLDER, curve.valueAt(seconds));
      if (speedIn)
        live.writeTravel(
          address,
          HOLDER,
          speedIn === 'beats' ? bars?.travelAt(curve, seconds) : curve.integralAt(seconds),
        );
    }
  }

  /** Takes back the parameters that hands have taken over. */
  reclaim(): void {
    for (const { address } of this.#values) this.#show.live.claim(address, HOLDER);
  }

  /** Fires the keys after `from`, up to and including `to`. */
  fire(from: number, to: number): void {
    const show = this.#show;
    for (const { address, curve } of this.#triggers) {
      const keys = curve.between(from, to);
      // A node that does not run would save its triggers up.
      if (
        keys.length > 0 &&
        show.live.resolve(address).some((inner) => show.scheduler.isLive(splitAddress(inner).node))
      )
        for (const { value } of keys.slice(0, MOST_FIRINGS)) show.fire(address, value as number);
    }
  }

  #speedUnit(address: string): ValueTrack['speedIn'] {
    const { live, patch } = this.#show;
    const speeds = live.resolve(address).filter((inner) => inner.endsWith('.speed'));
    const isInBeats = ({ node, param }: { node: string; param: string }): boolean =>
      nodeOf(patch, node)?.beats?.includes(param) ?? false;
    if (speeds.length === 0 || live.port(address)?.kind !== 'number') return undefined;
    return [address, ...speeds].map(splitAddress).some(isInBeats) ? 'beats' : 'seconds';
  }
}

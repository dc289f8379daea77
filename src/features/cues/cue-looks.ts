// The values that one cue sets, and those that a run of cues leaves.
import type { Pair } from '../../core/patch/schema';
import { lookOf, type Look } from '../../core/show/fades';
import type { LiveValues, Holder } from '../../core/show/live-values';
import type { Metasurface } from './metasurface';
import type { Cue } from './sections';

interface LookContext {
  live: LiveValues;
  metasurface(node: string): Metasurface | undefined;
}

export const CUE: Holder = { name: 'Cue', yieldsToTracks: true };

export function cursorLook(glide: { node: string; to: Pair } | undefined): Look {
  return new Map(
    glide
      ? [
          [`${glide.node}.x`, glide.to[0]],
          [`${glide.node}.y`, glide.to[1]],
        ]
      : [],
  );
}

export function lookOfCue(live: LiveValues, { preset = '', glide }: Cue): Look {
  return new Map([...lookOf(live, live.patch.presets?.[preset]), ...cursorLook(glide)]);
}

/** The metasurfaces whose cursors a look moves. */
export function surfacesIn({ metasurface }: LookContext, look: Look): string[] {
  const nodes = [...look.keys()].flatMap((address) => /^(.+)\.[xy]$/s.exec(address)?.[1] ?? []);
  return [...new Set(nodes)].filter((node) => metasurface(node));
}

/** Everything that any of the cues touches, as the first `count` of them would leave it. */
export function lookAfter(context: LookContext, cues: readonly Cue[], count: number): Look {
  const { live, metasurface } = context;
  const everything: Look = new Map(cues.flatMap((cue) => [...lookOfCue(live, cue)]));
  const look: Look = new Map([...everything.keys()].map((address) => [address, live.stored(address)]));
  const overlay = (more: Look | undefined): void => more?.forEach((value, address) => look.set(address, value));
  const valueOf = (address: string): number => Number(look.get(address) ?? live.stored(address));
  const overlaySurface = (node: string): void =>
    overlay(metasurface(node)?.lookAt([valueOf(`${node}.x`), valueOf(`${node}.y`)]));

  // Before the first cue, every metasurface has laid its look over the stored values. A surface that no cue moves
  // contributes only the parameters that the cues touch, and keeps hold of the rest.
  const moved = surfacesIn(context, everything);
  for (const node of live.ids()) {
    const surface = metasurface(node);
    if (moved.includes(node)) overlaySurface(node);
    else if (surface?.cursor)
      overlay(new Map([...surface.lookAt(surface.cursor)].filter(([key]) => everything.has(key))));
  }
  for (const cue of cues.slice(0, count)) {
    const own = lookOfCue(live, cue);
    // The cue's look is applied twice: first to move the cursors, and then to override what their surfaces set.
    overlay(own);
    surfacesIn(context, own).forEach(overlaySurface);
    overlay(own);
    if (cue.glide) overlaySurface(cue.glide.node);
  }
  return look;
}

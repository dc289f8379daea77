// The values that one cue sets, and those that a run of cues leaves.
import type { Pair } from '../../core/patch/schema';
import { lookOf, type Look } from '../../core/show/fades';
import type { LiveValues } from '../../core/show/live-values';
import type { Metasurface } from './metasurface';
import type { Cue } from './sections';

interface Stage {
  live: LiveValues;
  metasurface(node: string): Metasurface | undefined;
}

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
export function surfacesIn({ metasurface }: Stage, look: Look): string[] {
  const nodes = [...look.keys()].flatMap((address) => /^(.+)\.[xy]$/s.exec(address)?.[1] ?? []);
  return [...new Set(nodes)].filter((node) => metasurface(node));
}

/** Everything that any of the cues touches, as the first `count` of them would leave it. */
export function lookAfter(stage: Stage, cues: readonly Cue[], count: number): Look {
  const { live, metasurface } = stage;
  const everything: Look = new Map(cues.flatMap((cue) => [...lookOfCue(live, cue)]));
  const look: Look = new Map([...everything.keys()].map((address) => [address, live.stored(address)]));
  const lay = (more: Look | undefined): void => more?.forEach((value, address) => look.set(address, value));
  const along = (address: string): number => Number(look.get(address) ?? live.stored(address));
  const laySurface = (node: string): void => lay(metasurface(node)?.lookAt([along(`${node}.x`), along(`${node}.y`)]));

  // At the top, every metasurface has laid its look over the stored values. One that no cue moves keeps the rest.
  const moved = surfacesIn(stage, everything);
  for (const node of live.ids()) {
    const surface = metasurface(node);
    if (moved.includes(node)) laySurface(node);
    else if (surface?.cursor) lay(new Map([...surface.lookAt(surface.cursor)].filter(([key]) => everything.has(key))));
  }
  for (const cue of cues.slice(0, count)) {
    const own = lookOfCue(live, cue);
    // Once to move the cursors, and again to prevail over their surfaces.
    lay(own);
    surfacesIn(stage, own).forEach(laySurface);
    lay(own);
    if (cue.glide) laySurface(cue.glide.node);
  }
  return look;
}

// Lets buffers whose lifetimes do not overlap share a texture.
import type { BufferSpec } from '../node/definition';
import { stepBuffersReadByFrames, reads, type Pass, type Plan } from './plan';

/** Returns a string that is equal for any two buffers that could use the same texture. */
export function textureKind({
  size,
  precision,
  edge,
  filter = 'linear',
  layers = 0,
  points = 0,
  blended = false,
  samples = 0,
  depth = false,
  keepsDepth = false,
}: BufferSpec): string {
  return [
    size.join('x'),
    precision,
    edge === 'repeat' || edge === 'mirror' ? edge : 'clamp',
    filter,
    layers,
    points,
    blended,
    samples,
    depth,
    keepsDepth,
  ].join(' ');
}

export function allocate(passes: readonly Pass[], buffers: Plan['buffers']): void {
  const lastUse = new Map<string, number>();
  const readByFrames = stepBuffersReadByFrames(passes);
  for (const [index, pass] of passes.entries()) {
    if (pass.target) lastUse.set(pass.target, Math.max(index, lastUse.get(pass.target) ?? 0));

    for (const key of reads(pass)) lastUse.set(key, readByFrames.has(key) ? Infinity : index);
  }

  const freeSlots = new Map<string, number[]>();
  const assigned = new Set<string>();
  let slotCount = 0;
  for (const [index, pass] of passes.entries()) {
    for (const key of [pass.target, pass.merged?.secondTarget]) {
      const target = buffers.get(key ?? '');
      if (!target || target.spec.state || assigned.has(target.key)) continue;
      assigned.add(target.key);
      target.slot = freeSlots.get(textureKind(target.spec))?.pop() ?? slotCount++;
    }
    for (const key of new Set([...reads(pass), pass.target ?? ''])) {
      const buffer = buffers.get(key);
      if (!buffer || buffer.spec.state || lastUse.get(key) !== index) continue;
      const kind = textureKind(buffer.spec);
      freeSlots.set(kind, [...(freeSlots.get(kind) ?? []), buffer.slot]);
    }
  }
}

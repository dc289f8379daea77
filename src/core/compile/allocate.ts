// Lets buffers whose lifetimes do not overlap share a texture.
import type { BufferSpec } from '../node/definition';
import { keptForFrames, reads, type Pass, type Plan } from './plan';

/** Equal for two buffers that one texture could serve. */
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
  ].join(' ');
}

export function allocate(passes: readonly Pass[], buffers: Plan['buffers']): void {
  const lastUse = new Map<string, number>();
  const kept = keptForFrames(passes);
  for (const [index, pass] of passes.entries()) {
    if (pass.target) lastUse.set(pass.target, Math.max(index, lastUse.get(pass.target) ?? 0));

    for (const key of reads(pass)) lastUse.set(key, kept.has(key) ? Infinity : index);
  }

  const free = new Map<string, number[]>();
  const assigned = new Set<string>();
  let slots = 0;
  for (const [index, pass] of passes.entries()) {
    const target = buffers.get(pass.target ?? '');
    if (target && !target.spec.state && !assigned.has(target.key)) {
      assigned.add(target.key);
      target.slot = free.get(textureKind(target.spec))?.pop() ?? slots++;
    }
    for (const key of new Set([...reads(pass), pass.target ?? ''])) {
      const buffer = buffers.get(key);
      if (!buffer || buffer.spec.state || lastUse.get(key) !== index) continue;
      const kind = textureKind(buffer.spec);
      free.set(kind, [...(free.get(kind) ?? []), buffer.slot]);
    }
  }
}

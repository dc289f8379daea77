// A mesh on the GPU. A new mesh of the same size overwrites it, so a morph or a knob allocates no buffer.
import { BufferAttribute, BufferGeometry, InstancedBufferGeometry } from 'three';
import type { Mesh } from '../description';

function attributesOf({ positions, normals, extraAttributes }: Mesh): [string, Mesh['extraAttributes'][string]][] {
  return Object.entries({
    ...extraAttributes,
    position: { values: positions, size: 3 },
    normal: { values: normals, size: 3 },
  });
}

export class GpuGeometry {
  readonly geometry: BufferGeometry;
  #mesh: Mesh;

  constructor(mesh: Mesh, instanced: boolean) {
    this.#mesh = mesh;
    this.geometry = instanced ? new InstancedBufferGeometry() : new BufferGeometry();
    this.geometry.setIndex(new BufferAttribute(mesh.indices, 1));
    for (const [name, { values, size }] of attributesOf(mesh))
      this.geometry.setAttribute(name, new BufferAttribute(values, size));
  }

  /** Overwrites the buffers with `mesh` if it fits them exactly. Returns whether it did. */
  tryUpdate(mesh: Mesh): boolean {
    if (mesh === this.#mesh) return true;
    const { index, attributes } = this.geometry;
    const pairs = [
      [index, mesh.indices] as const,
      ...attributesOf(mesh).map(([name, { values }]) => [attributes[name], values] as const),
    ];
    if (pairs.length !== Object.keys(attributes).length + 1) return false;
    if (pairs.some(([attribute, values]) => attribute?.array.length !== values.length)) return false;
    for (const [attribute, array] of pairs)
      if (attribute?.array !== array) Object.assign(attribute ?? {}, { array, needsUpdate: true });
    this.geometry.boundingSphere = null;
    this.#mesh = mesh;
    return true;
  }

  dispose(): void {
    this.geometry.dispose();
  }
}

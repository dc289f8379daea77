// One world as three's objects, brought up to date from its description before each picture.
import { Mesh, Scene, type Camera, type InstancedBufferGeometry, type Object3D } from 'three';
import type { Target } from '../../../core/runtime/gpu';
import type { PlacedSolid, World } from '../world';
import { GpuGeometry } from './geometry';
import { SceneLights } from './lights';
import { SolidMaterial, isTwoSided, type BufferLookup } from './material';
import { ResourceCache } from './resource-cache';
import { SkyRenderer } from './sky';

export interface GraphResources {
  shapes: ResourceCache<GpuGeometry>;
  buffer(key: string): Target | undefined;
  camera: Camera;
  /** The side of a shadow's picture. */
  texels: number;
}

export class SceneGraph {
  readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  readonly #coats = new ResourceCache<SolidMaterial>();
  readonly #lamps = new SceneLights();
  readonly #backdrop = new SkyRenderer();
  readonly #meshes: Mesh[] = [];
  /** Of this picture: the coats that are up to date, and the tints in the order in which they were met. */
  readonly #updated = new Set<SolidMaterial>();
  readonly #tints = new Map<unknown, number>();

  /** `masks` hide what lies behind them, and show nothing themselves. Without a world, they are all that there is. */
  arrange(world: World | undefined, masks: readonly PlacedSolid[], supplies: GraphResources): void {
    const objects: Object3D[] = [];
    this.#updated.clear();
    this.#tints.clear();
    const add = (solid: PlacedSolid, mask: boolean): void => {
      const mesh = (this.#meshes[objects.length] ??= new Mesh());
      if (this.#dress(mesh, solid, mask, supplies, objects.length)) objects.push(mesh);
    };
    for (const solid of masks) add(solid, true);
    for (const solid of world?.solids ?? []) add(solid, false);
    this.#meshes.length = objects.length;
    if (world) objects.push(...this.#lamps.light(world.lights, supplies.texels), this.#backdrop.mesh);
    this.#backdrop.update(world?.sky, this.#lamps.sun, supplies.camera);
    this.scene.children = objects;
    this.#coats.sweep();
  }

  dispose(): void {
    for (const owned of [this.#coats, this.#lamps, this.#backdrop]) owned.dispose();
  }

  /** False if there is nothing to draw. */
  #dress(mesh: Mesh, solid: PlacedSolid, mask: boolean, supplies: GraphResources, index: number): boolean {
    const { part, material: look, instances, clips } = solid;
    const buffers: BufferLookup = {
      texture: look && supplies.buffer(look.buffer),
      heights: part.relief && supplies.buffer(part.relief.buffer),
      places: instances && supplies.buffer(instances.part.buffer),
    };
    if (instances && !buffers.places) return false;
    const { geometry } = supplies.shapes.get(
      `${part.key}\n${instances?.part.buffer ?? ''}`,
      () => new GpuGeometry(part.mesh, instances !== undefined),
      (shape) => shape.become(part.mesh),
    );
    if (instances)
      (geometry as InstancedBufferGeometry).instanceCount = Math.min(
        instances.part.count,
        buffers.places?.spec.points ?? 0,
      );

    // Copies of a solid share a coat, unless something of theirs is in its uniforms.
    const tint = mask ? undefined : solid.tint;
    if (!this.#tints.has(tint)) this.#tints.set(tint, this.#tints.size);
    const own = instances || clips.length > 0 ? `${index} ${clips.length}` : tint && this.#tints.get(tint);
    const build = [mask, look?.finish, look?.blend, isTwoSided(solid), !buffers.texture, !buffers.heights, !instances];
    const native = look || mask ? undefined : part.native;
    const coat = this.#coats.get(
      `${native?.key ?? part.key}\n${look?.key}\n${own} ${build}`,
      () => new SolidMaterial(solid, buffers, this.#backdrop.uniforms, mask),
      (kept) => kept.native === native?.handle,
    );
    if (!this.#updated.has(coat)) coat.update(solid, buffers);
    this.#updated.add(coat);

    mesh.geometry = geometry;
    mesh.material = coat.material;
    mesh.customDepthMaterial = coat.shadow;
    mesh.matrixWorld.fromArray(instances?.matrix ?? solid.matrix);
    mesh.frustumCulled = !instances && !part.relief;
    mesh.renderOrder = mask ? -1 : 0;
    mesh.receiveShadow = true;
    mesh.castShadow = !mask && !coat.material.transparent;
    return true;
  }
}

// One world as three.js objects, brought up to date from its description before each frame.
import { InstancedMesh, Mesh, Scene, type Camera, type InstancedBufferGeometry, type Object3D } from 'three';
import { IDENTITY } from '../matrices';
import type { PlacedSolid, World } from '../world';
import { Batch, batchesOf } from './batches';
import { GpuGeometry } from './geometry';
import { Label } from './label';
import { SceneLights } from './lights';
import { SolidMaterial, isTwoSided, type SolidBuffers } from './material';
import { ResourceCache } from './resource-cache';
import { SkyRenderer, type SkyResources } from './sky';

export interface GraphResources extends SkyResources {
  geometries: ResourceCache<GpuGeometry>;

  camera: Camera;
  /** The side of a shadow map, in texels. */
  shadowMapSize: number;
}

export class SceneGraph {
  readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  readonly #materials = new ResourceCache<SolidMaterial>();
  readonly #lights = new SceneLights();
  readonly #labels = new ResourceCache<Label>();
  readonly #sky = new SkyRenderer();
  readonly #batches = new ResourceCache<Batch>();
  readonly #meshes: Mesh[] = [];
  /** The materials that have been updated in this frame. */
  readonly #updated = new Set<SolidMaterial>();
  /** A number for each of this frame's tints, in order of first use. */
  readonly #tints = new Map<unknown, number>();
  #mayNeedPrograms = false;
  /** The kinds of the lights and the sky, on which every program depends. */
  #lighting = '';

  /** `masks` hide what lies behind them, and show nothing themselves. Without a world, only the masks are drawn. */
  update(world: World | undefined, masks: readonly PlacedSolid[], resources: GraphResources): void {
    const objects: Object3D[] = [];
    this.#updated.clear();
    this.#tints.clear();
    this.#sky.setLighting(world?.sky, resources);
    const add = (solid: PlacedSolid, mask: boolean): void => {
      const mesh = (this.#meshes[objects.length] ??= new Mesh());
      if (this.#configureMesh(mesh, solid, mask, resources, objects.length)) objects.push(mesh);
    };
    for (const solid of masks) add(solid, true);
    const { singles, batches } = batchesOf(world?.solids ?? []);
    for (const solid of singles) add(solid, false);
    this.#meshes.length = objects.length;
    for (const [index, copies] of batches.entries()) {
      const batch = this.#batches.get(
        String(index),
        () => new Batch(copies.length),
        ({ capacity }) => capacity >= copies.length,
      );
      batch.update(copies);
      this.#configureMesh(
        batch.mesh,
        { ...(copies[0] as PlacedSolid), matrix: IDENTITY, tint: undefined },
        false,
        resources,
        objects.length,
      );
      objects.push(batch.mesh);
    }
    this.#batches.sweep();
    if (world)
      objects.push(
        ...this.#lights.update(world.lights, resources.shadowMapSize, this.#sky.flags.includes('SKY_FIELD')),
        this.#sky.mesh,
      );
    for (const { part, matrix } of world?.avatars ?? []) {
      const { key, label, opacity } = part;
      if (label) objects.push(this.#labels.get(key, () => new Label()).update(label, matrix, opacity));
    }
    this.#labels.sweep();
    this.#sky.update(world?.sky, this.#lights.sun, resources.camera);
    this.scene.children = objects;
    this.#materials.sweep();
    const lighting = `${this.#lights.kinds} ${this.#sky.flags}`;
    this.#mayNeedPrograms ||= lighting !== this.#lighting;
    this.#lighting = lighting;
  }

  /** Returns whether a material has been made, or the lighting has changed, since the last call. */
  takeMayNeedPrograms(): boolean {
    const mayNeedPrograms = this.#mayNeedPrograms;
    this.#mayNeedPrograms = false;
    return mayNeedPrograms;
  }

  dispose(): void {
    for (const owned of [this.#materials, this.#batches, this.#labels, this.#lights, this.#sky]) owned.dispose();
  }

  /** Gives `mesh` the solid's geometry, material and matrix. Returns false if there is nothing to draw. */
  #configureMesh(mesh: Mesh, solid: PlacedSolid, mask: boolean, resources: GraphResources, index: number): boolean {
    const { part, material, instances, clips } = solid;
    const isBatch = mesh instanceof InstancedMesh;
    const buffers: SolidBuffers = {
      texture: material && resources.buffer(material.buffer),
      heights: part.relief && resources.buffer(part.relief.buffer),
      places: instances && resources.buffer(instances.part.buffer),
    };
    if (instances && !buffers.places) return false;
    const { geometry } = resources.geometries.get(
      `${part.key}\n${instances?.part.buffer ?? ''}`,
      () => new GpuGeometry(part.mesh, instances !== undefined),
      (cached) => cached.tryUpdate(part.mesh),
    );
    if (instances)
      (geometry as InstancedBufferGeometry).instanceCount = Math.min(
        instances.part.count,
        buffers.places?.spec.points ?? 0,
      );

    // Copies of a solid share a material, unless they need uniforms of their own: for instances, clips, an avatar or a tint.
    const tint = mask ? undefined : solid.tint;
    if (!this.#tints.has(tint)) this.#tints.set(tint, this.#tints.size);
    const uniformsKey =
      instances || clips.length > 0
        ? `${index} ${clips.length}`
        : (solid.avatar?.key ?? (tint && this.#tints.get(tint)));
    const variant = [
      mask,
      material?.finish,
      material?.blend,
      isTwoSided(solid),
      !buffers.texture,
      !buffers.heights,
      !instances,
      isBatch,
      this.#sky.flags,
    ];
    const native = material || mask ? undefined : part.native;
    const solidMaterial = this.#materials.get(
      `${native?.key ?? part.key}\n${material?.key}\n${uniformsKey} ${variant}`,
      () => {
        this.#mayNeedPrograms = true;
        return new SolidMaterial(solid, buffers, this.#sky, mask);
      },
      (cached) => cached.native === native?.handle,
    );
    if (!this.#updated.has(solidMaterial)) solidMaterial.update(solid, buffers);
    this.#updated.add(solidMaterial);

    mesh.geometry = geometry;
    mesh.material = solidMaterial.material;
    mesh.customDepthMaterial = solidMaterial.shadow;
    mesh.matrixWorld.fromArray(instances?.matrix ?? solid.matrix);
    mesh.frustumCulled = !instances && !part.relief && !isBatch;
    mesh.renderOrder = mask ? -1 : 0;
    mesh.receiveShadow = true;
    mesh.castShadow = !mask && !solidMaterial.material.transparent;
    return true;
  }
}

// Turns what three's loader made into plain meshes, and poses them.
import {
  AnimationMixer,
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  LoopOnce,
  Matrix4,
  Mesh as ThreeMesh,
  MeshPhysicalMaterial,
  SkinnedMesh,
  Texture,
  Vector3,
  type InterleavedBufferAttribute,
  type Material,
} from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { counted } from '../../../core/node/names';
import type { Scene } from '../../../core/node/scene';
import { Refusal } from '../../../core/patch/refusal';
import type { Mesh, Model } from '../description';
import { MAX_MODEL_PIXELS } from '../gltf-check';
import { lerp } from '../matrices';
import { group, checkLimit, sceneOf } from '../parts';
import { boundsAround } from '../rays';
import { worldOf } from '../world';
import { colourOfMaterial } from './material-colour';

const EXTRA_ATTRIBUTES = ['uv', 'uv1', 'uv2', 'uv3', 'color', 'tangent'];
/** Skins and blend shapes are worked out on the CPU. A model with more vertices in them stays in its first pose. */
const MAX_DEFORMED_VERTICES = 100_000;

type Piece = ThreeMesh<BufferGeometry, Material>;

export function modelOf({ scene: root, animations }: Pick<GLTF, 'scene' | 'animations'>): Model {
  const pieces: Piece[] = [];
  root?.traverseVisible((object) => {
    if (object instanceof ThreeMesh && object.geometry.attributes.position?.count > 0) pieces.push(object as Piece);
  });
  const cornersOf = ({ geometry }: Piece): number => (geometry.index ?? geometry.getAttribute('position')).count;
  const copiesOf = (piece: Piece): number => (piece instanceof InstancedMesh ? piece.count : 1);
  const triangles = pieces.reduce((sum, piece) => sum + Math.floor(cornersOf(piece) / 3) * copiesOf(piece), 0);
  if (triangles === 0) throw new Refusal('It has no triangles. Points and lines are not drawn.');
  checkLimit('triangles', triangles);
  checkLimit(
    'parts',
    pieces.reduce((sum, piece) => sum + copiesOf(piece), 0),
  );
  const materials = [...new Set(pieces.map(({ material }) => material))];
  prepareMaterials(materials);

  const geometries = [...new Set(pieces.map(({ geometry }) => geometry))];
  const meshes = new Map(geometries.map((geometry, index) => [geometry, { index, mesh: meshOf(geometry) }]));
  const deformable = new Set(pieces.filter((piece) => piece instanceof SkinnedMesh || piece.morphTargetInfluences));
  const tooLargeToDeform =
    [...deformable].reduce((sum, { geometry }) => sum + geometry.getAttribute('position').count, 0) >
    MAX_DEFORMED_VERTICES;
  const deformedMeshes = new Map<Piece, Mesh>();
  const mixer = new AnimationMixer(root);

  const pose: Model['pose'] = (key, animation, progress) => {
    const clip = animations[Math.min(animation, animations.length) - 1];
    mixer.stopAllAction();
    if (clip) {
      Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1).play(), { clampWhenFinished: true });
      mixer.setTime(progress * clip.duration);
    }
    root.updateMatrixWorld(true);
    const solids = pieces.flatMap((piece, pieceIndex): Scene[] => {
      const { index, mesh: rest } = meshes.get(piece.geometry) as { index: number; mesh: Mesh };
      if (deformable.has(piece) && !(tooLargeToDeform && deformedMeshes.has(piece)))
        deformedMeshes.set(piece, deformed(piece, rest));
      const solid = {
        is: 'solid',
        key: deformable.has(piece) ? `${key} bent ${pieceIndex}` : `${key} ${index}`,
        mesh: deformedMeshes.get(piece) ?? rest,
        colour: [1, 1, 1, 1],
        native: {
          key: `${key} material ${materials.indexOf(piece.material)}`,
          handle: piece.material,
          colourAt: colourOfMaterial.bind(undefined, piece.material),
        },
      } as const;
      return Array.from({ length: copiesOf(piece) }, (_, copy) => {
        const matrix = new Matrix4();
        if (piece instanceof InstancedMesh) piece.getMatrixAt(copy, matrix);
        return sceneOf({ ...solid, matrix: matrix.premultiply(piece.matrixWorld).elements });
      });
    });
    return group(solids);
  };

  const [low, high] = boundsAround(worldOf(pose('', 0, 0)).solids) ?? [];
  if (!low || !high) throw new Refusal('It is damaged: some of its positions are not numbers.');
  const animationNote = animations.length > 0 ? `, ${counted(animations.length, 'animation')}` : '';
  return {
    summary: `${triangles.toLocaleString('en')} triangles${animationNote}.${tooLargeToDeform ? ' Its skin has too many vertices to bend.' : ''}`,
    animations: animations.length,
    centre: lerp(low, high, 0.5),
    extent: Math.max(1e-9, ...high.map((side, axis) => side - (low[axis] as number))),
    pose,
  };
}

function prepareMaterials(materials: readonly Material[]): void {
  const textures = materials.flatMap((material) => Object.values(material).filter((value) => value instanceof Texture));
  const images = new Set(textures.map(({ image }) => image as { width: number; height: number }));
  if ([...images].reduce((sum, { width, height }) => sum + width * height, 0) > MAX_MODEL_PIXELS)
    throw new Refusal(
      `Its textures have more than ${Math.floor(MAX_MODEL_PIXELS / 1e6)} million pixels. Export them smaller.`,
    );
  for (const material of materials) {
    // Refraction would draw the whole scene a second time, so glass is made plainly transparent.
    if (material instanceof MeshPhysicalMaterial && material.transmission > 0) {
      const opacity = material.opacity * (1 - 0.7 * material.transmission);
      Object.assign(material, { transmission: 0, transparent: true, depthWrite: false, opacity });
    }
  }
}

/** An attribute's values as floats, however the file packed them. */
function floatsOf(attribute: BufferAttribute | InterleavedBufferAttribute): Float32Array {
  const { count, itemSize } = attribute;
  return new Float32Array(count * itemSize).map((_, at) =>
    attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
  );
}

function meshOf(geometry: BufferGeometry): Mesh {
  const positions = floatsOf(geometry.getAttribute('position'));
  const count = positions.length / 3;
  const all = geometry.index ? Uint32Array.from(geometry.index.array) : new Uint32Array(count).map((_, at) => at);
  const indices = all.subarray(0, all.length - (all.length % 3));
  if (indices.some((index) => index >= count) || Object.values(geometry.attributes).some((each) => each.count < count))
    throw new Refusal('It is damaged: a triangle has a corner that does not exist.');
  if (!positions.every(Number.isFinite)) throw new Refusal('It is damaged: some of its positions are not numbers.');
  const extraAttributes = EXTRA_ATTRIBUTES.flatMap((name) => {
    const attribute = geometry.attributes[name];
    return attribute ? [[name, { values: floatsOf(attribute), size: attribute.itemSize }] as const] : [];
  });
  const { normal } = geometry.attributes;
  return {
    positions,
    indices,
    normals: normal ? floatsOf(normal) : normalsOf(positions, indices),
    extraAttributes: Object.fromEntries(extraAttributes),
  };
}

function normalsOf(positions: Float32Array, indices: Uint32Array): Float32Array {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices, 1)).computeVertexNormals();
  return geometry.getAttribute('normal').array as Float32Array;
}

function deformed(piece: Piece, rest: Mesh): Mesh {
  const positions = new Float32Array(rest.positions.length);
  const point = new Vector3();
  for (let index = 0; 3 * index < positions.length; index++)
    piece.getVertexPosition(index, point).toArray(positions, 3 * index);
  return { ...rest, positions, normals: normalsOf(positions, rest.indices) };
}

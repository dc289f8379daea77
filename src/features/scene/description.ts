// The parts from which a scene is described.
// A part's `key` is the same from frame to frame, and begins with the id of the node that made it.
import type { Scene, Matrix } from '../../core/node/scene';
import type { Colour, Vector } from '../../core/node/values';

declare module '../../core/node/scene' {
  interface SceneParts {
    clip: { is: 'clip'; key: string; centre: Vector; direction: Vector };
    /** Its children are the mask and the scene beyond. */
    portal: { is: 'portal'; key: string };
    solid: Solid;
    material: Material;
    instances: InstancedCopies;
    light: Light;
    sky: Sky;
    camera: SceneCamera;
    body: BodyPart;
    teleport: Teleport;
  }
}

export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
  /** Texture coordinates and colours, by the names that the renderer gives them. */
  extraAttributes: Readonly<Record<string, { values: Float32Array; size: number }>>;
  /** The mesh is watertight, so its back faces are never seen. */
  closed?: boolean;
}

export interface Solid {
  is: 'solid';
  key: string;
  mesh: Mesh;
  matrix?: Matrix;
  colour: Colour;
  /** Set if the mesh is a built-in shape, which fills the cube from -0.5 to 0.5. */
  shape?: { name: string; thickness: number };
  /** A model's own three.js material, which only the renderer uses. */
  native?: { key: string; handle: unknown };
  /**
   * Set if the mesh is a flat grid that a buffer of heights displaces. `heights` is the CPU's copy, row by row from the
   * front, a few frames late.
   */
  relief?: { buffer: string; side: number; heights: Float32Array };
}

export interface Material {
  is: 'material';
  key: string;
  finish: 'matte' | 'glossy' | 'unlit';
  blend: 'solid' | 'over' | 'add';
  sides: 'outside' | 'both';
  colour: Colour;
  /** The key of the buffer that holds the texture. */
  buffer: string;
  /** Takes the texture's place while there is none. */
  plain: Colour;
  tiles: number;
  glow: number;
  roughness: number;
  metal: number;
}

export interface InstancedCopies {
  is: 'instances';
  /** The key of the buffer that holds the points. */
  buffer: string;
  count: number;
}

export interface Light {
  is: 'light';
  kind: 'sun' | 'point' | 'spot' | 'ambient';
  colour: Colour;
  ground: Colour;
  brightness: number;
  position: Vector;
  target: Vector;
  /** In degrees, from edge to edge. */
  spread: number;
  shadows: boolean;
  reach: number;
  softness: number;
}

export interface Sky {
  is: 'sky';
  zenith: Colour;
  horizon: Colour;
  glow: Colour;
  fog: number;
}

/** A camera looks along its own -z. */
export interface SceneCamera {
  is: 'camera';
  matrix: Matrix;
  /** In degrees, from the bottom of the picture to the top. */
  lens: number;
  id: number;
  /** The keys of the portals that the camera has gone through, in order. */
  within: readonly string[];
}

export interface BodyPart {
  is: 'body';
  key: string;
  id: number;
  density: number;
  grip: number;
  friction: number;
  bounce: number;
  velocity: Vector;
  spin: Vector;
}

/** A teleport is in its scene only for the one step in which it acts. */
export interface Teleport {
  is: 'teleport';
  who: readonly number[] | 'viewers';
  destination: Vector;
  heading: number;
}

export interface Model {
  summary: string;
  animations: number;
  /** The centre and the longest side of the model's bounding box at rest, in the file's units. */
  centre: Vector;
  extent: number;
  /** Poses the model at `progress` (0 to 1) through an animation (counted from 1). The parts' keys begin with `key`. */
  pose(key: string, animation: number, progress: number): Scene;
}

export interface SceneDevices {
  readModel(bytes: Uint8Array, name: string): Promise<Model>;
}

declare module '../../core/node/devices' {
  interface Devices extends SceneDevices {}
}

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
    joint: Joint;
    hand: Hand;
    forces: Forces;
    avatar: Avatar;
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
  native?: {
    key: string;
    handle: unknown;
    /** Its colour at some texture coordinates, where the vertices have this one, as light. */
    colourAt(u: number, v: number, ofVertices?: Vector): Colour;
  };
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
  /** Its buffers, if it has a field, are `sharp` and `blurred` under this key. */
  key: string;
  ambient: number;
  backdrop: boolean;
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
  /** Set if the camera is a viewer, and so stands for a person. */
  viewer?: ViewerState;
}

export interface ViewerState {
  key: string;
  /** Its guide is leading it. */
  guided: boolean;
  /** In a headset: takes the headset's tracking space into the camera's own. */
  tracking?: Matrix;
  wands: readonly Wand[];
}

export const WAND_BUTTONS = ['trigger', 'grip', 'stick', 'lower', 'upper'] as const;

/** A headset's controller. It points along its own -z. */
export interface Wand {
  side: 'left' | 'right';
  /** Relative to the camera, or to the headset's tracking space. */
  matrix: Matrix;
  held: Readonly<Record<(typeof WAND_BUTTONS)[number], boolean>>;
  /** To the right and forwards, from -1 to 1. */
  stick: readonly [number, number];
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
  /** Physics calls this after each step, for the first copy. */
  report(motion: Motion): void;
}

export interface Motion {
  position: Vector;
  velocity: Vector;
}

export interface Joint {
  is: 'joint';
  key: string;
  kind: 'hinge' | 'ball' | 'slider' | 'fixed' | 'spring';
  /** The keys of the bodies or solids that it joins. Where none is named, it joins what lies at its place. */
  a: string | undefined;
  b: string | undefined;
  centre: Vector;
  /** Where a spring meets the second body. */
  end: Vector;
  axis: Vector;
  /** In radians, or in units along a slider, from where the bodies start. */
  limits: readonly [number, number] | undefined;
  /** `target` is in the same units, or those a second. `strength` is the most torque or force. */
  motor: { drives: 'speed' | 'position'; target: number; strength: number } | undefined;
  /** `slack` is the length at rest, as a share of the length at the start. */
  spring: { stiffness: number; damping: number; slack: number };
  /** Physics calls this after each step, for the first copy, with how far it has moved, or why it holds nothing. */
  report(state: number | string): void;
}

/** A hand points along its own -z. */
export interface Hand {
  is: 'hand';
  key: string;
  closed: boolean;
  /** How far away it can grasp what it points at. */
  reach: number;
}

/** Accelerates the bodies among its children. */
export interface Forces {
  is: 'forces';
  /** Physics calls this before each step, and gets an acceleration for each body. */
  exchange(bodies: readonly Motion[]): readonly Vector[];
}

/** Its children stand for a person. They are seen, but nothing bumps into them. */
export interface Avatar {
  is: 'avatar';
  key: string;
  /** The keys of the portals that the person has gone through. */
  within: readonly string[];
  /** From 0 to 1. */
  opacity: number;
  label?: { text: string; colour: Colour; position: Vector; height: number };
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

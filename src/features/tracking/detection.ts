// What a model finds in one picture, and the joints of a body and of a hand.
import type { StageImage, Xy } from './image';

/** What is tracked. Each has its own models. */
export type Subject = 'bodies' | 'hands';

/** One person or hand, with left and right as the picture shows them. */
export interface Detection {
  places: Xy[];
  /** For each joint, from 0 to 1. Below `SEEN_SCORE`, its place is only a guess. */
  scores: number[];
  /** In field units: how tall the person would stand, or how long the open hand is. */
  size: number;
  /** Numbers that tell one from another: the colours of a person's clothes, or how likely a hand is to be a left one. */
  appearance: number[];
}

export const SEEN_SCORE = 0.25;

/** Four floats a pixel, from the bottom row up. A place's mask is their dot product with its red, green, blue and 1. */
export interface MaskWeights {
  floats: Float32Array;
  width: number;
  height: number;
}

export interface Findings {
  detections: Detection[];
  mask?: MaskWeights;
}

export interface FindOptions {
  most: number;
  wantsMask: boolean;
}

/** Looks through the pictures of one source in turn, and may go by what it found in the last. */
export type Finder = (image: StageImage, options: FindOptions) => Promise<Findings>;

/** Runs a model on a picture of this width and height, and returns the named outputs. */
export type Network = (
  rgb: Float32Array,
  size: readonly [number, number],
  outputs: readonly string[],
) => Promise<Float32Array[]>;

export interface Skeleton {
  joints: number;
  bones: readonly (readonly [number, number])[];
  /** Groups of joints that a model may mistake for those of the other side, as pairs of left and right. */
  sides: readonly (readonly (readonly [number, number])[])[];
  /** The joints whose mean is the middle of the whole. */
  middle: readonly number[];
}

export const BODY_JOINT = {
  head: 0,
  neck: 1,
  pelvis: 2,
  leftShoulder: 3,
  rightShoulder: 4,
  leftElbow: 5,
  rightElbow: 6,
  leftHand: 7,
  rightHand: 8,
  leftHip: 9,
  rightHip: 10,
  leftKnee: 11,
  rightKnee: 12,
  leftFoot: 13,
  rightFoot: 14,
} as const;

/** Joins each joint to the next. */
function chain(...joints: number[]): [number, number][] {
  return joints.slice(1).map((joint, at) => [joints[at] as number, joint]);
}

/** Pairs each left joint with the right one, which follows it. */
function withRight(...joints: number[]): [number, number][] {
  return joints.map((joint) => [joint, joint + 1]);
}

export const BODY: Skeleton = {
  joints: 15,
  bones: [...chain(0, 1, 2), ...chain(7, 5, 3, 1, 4, 6, 8), ...chain(13, 11, 9, 2, 10, 12, 14)],
  sides: [withRight(3, 5, 7), withRight(9, 11, 13)],
  middle: [BODY_JOINT.neck, BODY_JOINT.pelvis],
};

/** A hand's joints are the wrist, and then four along each finger from the thumb. */
export const FINGERTIP = { thumb: 4, index: 8, middle: 12, ring: 16, little: 20 } as const;
export const WRIST = 0;

export const HAND: Skeleton = {
  joints: 21,
  bones: [
    ...chain(0, 1, 2, 3, 4),
    ...chain(0, 5, 9, 13, 17, 0),
    ...[5, 9, 13, 17].flatMap((knuckle) => chain(knuckle, knuckle + 1, knuckle + 2, knuckle + 3)),
  ],
  sides: [],
  middle: [0, 5, 9, 13, 17],
};

export function meanPlace(places: readonly Xy[], joints: readonly number[]): Xy {
  const mean = (axis: 0 | 1): number =>
    joints.reduce((sum, joint) => sum + (places[joint] as Xy)[axis], 0) / joints.length;
  return [mean(0), mean(1)];
}

/** Returns the list with the two items of each pair exchanged. */
export function swapped<Item>(items: readonly Item[], pairs: readonly (readonly [number, number])[]): Item[] {
  const result = [...items];
  for (const [left, right] of pairs) {
    result[left] = items[right] as Item;
    result[right] = items[left] as Item;
  }
  return result;
}

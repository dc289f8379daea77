// MoveNet MultiPose, which finds up to six people in a whole picture.
import type { Network } from '../detection';
import { UP, fromCrop, sampleCrop, type Crop, type StageImage } from '../image';
import { poseOf, type Pose } from './pose';

/** The sides of its picture are multiples of this. */
const STRIDE = 32;
/** For each person it gives y, x and a score for 17 keypoints, then a box, then the person's score. */
const FLOATS_A_PERSON = 56;
const KEYPOINTS = 17;
const FACE_KEYPOINTS = 5;

export interface Candidate extends Pose {
  score: number;
}

export interface StageView {
  crop: Crop;
  size: [number, number];
  /** How many of its pixels make one field unit. */
  density: number;
}

/** Returns the whole stage, fitted into about this many pixels. */
export function viewOf({ width, height }: StageImage, pixels: number): StageView {
  const aspect = width / height;
  const rows = STRIDE * Math.max(2, Math.round(Math.sqrt(pixels / aspect) / STRIDE));
  const columns = STRIDE * Math.max(2, Math.round(pixels / rows / STRIDE));
  const density = Math.min(rows / 2, columns / (2 * aspect));
  return {
    crop: { centre: [0, 0], width: columns / density, height: rows / density, up: UP },
    size: [columns, rows],
    density,
  };
}

/** Returns every candidate, the likeliest first. */
export async function findCandidates(
  network: Network,
  image: StageImage,
  { crop, size }: StageView,
): Promise<Candidate[]> {
  const [floats = new Float32Array()] = await network(sampleCrop(image, crop, size, 0, 255), size, ['Identity']);
  return Array.from({ length: floats.length / FLOATS_A_PERSON }, (_, person) => {
    const at = (index: number): number => floats[person * FLOATS_A_PERSON + index] as number;
    const keypoints = Array.from({ length: KEYPOINTS }, (_point, point) => ({
      place: fromCrop(crop, at(3 * point + 1), at(3 * point)),
      score: at(3 * point + 2),
    }));
    return {
      ...poseOf(keypoints.slice(0, FACE_KEYPOINTS), keypoints.slice(FACE_KEYPOINTS)),
      score: at(FLOATS_A_PERSON - 1),
    };
  }).toSorted((a, b) => b.score - a.score);
}

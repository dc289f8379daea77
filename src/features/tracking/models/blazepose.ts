// BlazePose, which takes a close look at one person, and gives their joints and outline.
import type { Network } from '../detection';
import { fromCrop, sampleCrop, sigmoid, type Crop, type StageImage } from '../image';
import { poseOf, type Keypoint, type Pose } from './pose';

export const SIDE = 256;
/** Each landmark is x, y and z in pixels, and the logits of its being unhidden and of its being in the crop. */
const FLOATS_A_LANDMARK = 5;
const FACE = [0, 2, 5, 7, 8];
const LIMBS = [11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28];
const OUTPUTS = ['Identity_2', 'Identity_3', 'Identity_1'];

export interface BodyOutline {
  crop: Crop;
  /** `SIDE` × `SIDE` values from 0 to 1, from the crop's top row down. */
  cover: Float32Array;
}

export interface CloseLook extends Pose {
  /** How likely it is that there is a person. */
  presence: number;
  outline: BodyOutline | undefined;
}

export async function lookClosely(
  network: Network,
  image: StageImage,
  crop: Crop,
  wantsOutline: boolean,
): Promise<CloseLook> {
  const rgb = sampleCrop(image, crop, [SIDE, SIDE], 0, 1);
  const [landmarks, presence, cover] = await network(rgb, [SIDE, SIDE], OUTPUTS.slice(0, wantsOutline ? 3 : 2));
  const keypoint = (landmark: number): Keypoint => {
    const [x = 0, y = 0, , unhidden = 0] = landmarks?.subarray(FLOATS_A_LANDMARK * landmark) ?? [];
    const place = fromCrop(crop, x / SIDE, y / SIDE);
    const isOnStage = Math.abs(place[0]) < image.width / image.height && Math.abs(place[1]) < 1;
    return { place, score: isOnStage ? sigmoid(unhidden) : 0.01 };
  };
  return {
    ...poseOf(FACE.map(keypoint), LIMBS.map(keypoint)),
    presence: presence?.[0] ?? 0,
    outline: cover && { crop, cover },
  };
}

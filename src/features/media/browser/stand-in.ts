// Dancers or a hand in a dark studio, drawn from the time alone, for camera patches to play with until there is a camera.
import type { Picture } from '../../../core/node/devices';
import type { StandInKind } from '../devices';
import {
  FLOOR,
  dancerAt,
  duetAt,
  handAt,
  heading,
  reach,
  towards,
  type DancerPose,
  type HandPose,
  type Joint,
} from '../stand-in-poses';

type Context2d = OffscreenCanvasRenderingContext2D;

const WIDTH = 960;
const HEIGHT = 540;
/** Like a camera, the stand-in gives a new picture every other step. */
const FRAMES_PER_SECOND = 30;
/** For each of the two dancers: the colours of the shirt, the trousers, the skin and the hair. */
const COSTUMES = [
  ['#e8684a', '#6b5f86', '#f0c8ae', '#6b3a22'],
  ['#58b4d8', '#7c8794', '#b9805c', '#35261f'],
] as const;

export class StandIn {
  #context: Context2d | undefined;
  #studio: OffscreenCanvas | undefined;
  #frame = 0;
  #kind: StandInKind = 'dancer';
  #version = 0;
  #drawnVersion: number | undefined;

  moveTo(seconds: number, kind: StandInKind): void {
    const frame = Math.floor(seconds * FRAMES_PER_SECOND + 1e-3);
    if (frame !== this.#frame || kind !== this.#kind) this.#version++;
    this.#frame = frame;
    this.#kind = kind;
  }

  picture(): Picture {
    const context = (this.#context ??= createContext());
    if (this.#drawnVersion !== this.#version) {
      this.#drawnVersion = this.#version;
      context.drawImage((this.#studio ??= drawStudio()), 0, 0);
      context.save();
      context.setTransform(HEIGHT / 2, 0, 0, -HEIGHT / 2, WIDTH / 2, HEIGHT / 2);
      const seconds = this.#frame / FRAMES_PER_SECOND;
      if (this.#kind === 'hand') drawHand(context, handAt(seconds));
      else if (this.#kind === 'dancer') drawDancer(context, dancerAt(seconds));
      else for (const [index, pose] of duetAt(seconds).entries()) drawDressed(context, pose, COSTUMES[index] ?? []);
      context.restore();
    }
    return { source: context.canvas, still: false, version: this.#version };
  }
}

function createContext(): Context2d {
  return new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { alpha: false }) as Context2d;
}

function drawStudio(): OffscreenCanvas {
  const context = createContext();
  const wall = context.createRadialGradient(WIDTH / 2, HEIGHT * 0.7, 0, WIDTH / 2, HEIGHT * 0.7, WIDTH * 0.6);
  wall.addColorStop(0, '#161c2b');
  wall.addColorStop(1, '#05060a');
  context.fillStyle = wall;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  return context.canvas;
}

function drawDancer(context: Context2d, { spine, tilt, arms, legs }: DancerPose): void {
  const [[x], , , , head] = spine;
  const light = context.createLinearGradient(x - 0.5, 0.75, x + 0.4, FLOOR);
  light.addColorStop(0, '#fff0dc');
  light.addColorStop(0.55, '#ecc3b2');
  light.addColorStop(1, '#8fa3e0');
  context.fillStyle = light;
  context.beginPath();
  limb(context, spine, [0.108, 0.078, 0.104, 0.034, 0.03]);
  context.moveTo(...head);
  context.ellipse(...head, 0.068, 0.088, tilt, 0, 2 * Math.PI);
  for (const [side, arm] of arms.entries()) {
    limb(context, arm, [0.07, 0.047, 0.031, 0.02, 0.009]);
    limb(context, legs[side] ?? [], [0.07, 0.042, 0.045, 0.023, 0.013]);
  }
  context.fill();
}

function drawDressed(
  context: Context2d,
  { spine, tilt, arms, legs }: DancerPose,
  [shirt, trousers, skin, hair]: readonly string[],
): void {
  const fill = (colour = '', limbs: readonly (readonly Joint[])[], radii: readonly number[]): void => {
    context.fillStyle = colour;
    context.beginPath();
    for (const joints of limbs) limb(context, joints.slice(0, radii.length), radii);
    context.fill();
  };
  const [, , , nape, head] = spine;
  const onHead = (angle: number, far: number): Joint => reach(head, angle - tilt, far);
  fill(skin, legs, [0, 0, 0.03, 0.027, 0.02]);
  fill(trousers, legs, [0.085, 0.056, 0.052, 0.032]);
  fill(skin, arms, [0, 0.047, 0.036, 0.024, 0.02]);
  fill(skin, [[nape, head]], [0.038, 0.036]);
  fill(trousers, [spine], [0.115, 0.09]);
  fill(shirt, [spine.slice(1)], [0.1, 0.118, 0.035]);
  fill(
    shirt,
    arms.map(([chest, shoulder, elbow]) => [chest, shoulder, towards(shoulder, elbow, 0.12)]),
    [0.08, 0.056, 0.046],
  );
  fill(hair, [[onHead(0, 0.025)]], [0.08]);
  fill(skin, [[onHead(0, 0), onHead(Math.PI, 0.04)]], [0.064, 0.048]);
  fill(hair, [[onHead(-1.5, 0.026)], [onHead(1.5, 0.026)], [onHead(-2.85, 0.05), onHead(2.85, 0.05)]], [0.006, 0.006]);
}

/** Each layer is thinner and lighter than the one under it, which makes the fingers look round. */
function drawHand(context: Context2d, fingers: HandPose): void {
  for (let layer = 0; layer < 10; layer++) {
    const share = 1 - layer / 12;
    const radii = (...widths: number[]): number[] => widths.map((width) => width * share);
    context.fillStyle = `hsl(20 48% ${72 - 26 * share ** 3}%)`;
    context.beginPath();
    for (const [index, finger] of fingers.entries()) {
      const [wrist, base] = finger;
      limb(
        context,
        finger,
        index === 0 ? radii(0.12, 0.11, 0.068, 0.056, 0.045) : radii(0.12, 0.062, 0.052, 0.046, 0.04),
      );
      limb(context, [base, fingers[index + 1]?.[1] ?? wrist], radii(0.06, 0.06));
      if (index === 2) limb(context, [wrist, reach(wrist, heading(base, wrist), 0.9)], radii(0.13, 0.17));
    }
    context.fill();
  }
}

/** Adds discs at the joints and tapering bones between them, all wound one way so that they fill as one shape. */
function limb(context: Context2d, joints: readonly Joint[], radii: readonly number[]): void {
  for (const [index, joint] of joints.entries()) {
    const radius = radii[index] ?? 0;
    context.moveTo(joint[0] + radius, joint[1]);
    context.arc(...joint, radius, 0, 2 * Math.PI);
    const next = joints[index + 1];
    if (!next) continue;
    const across = heading(joint, next) + Math.PI / 2;
    const nextRadius = radii[index + 1] ?? 0;
    context.moveTo(...reach(joint, across, radius));
    context.lineTo(...reach(next, across, nextRadius));
    context.lineTo(...reach(next, across, -nextRadius));
    context.lineTo(...reach(joint, across, -radius));
    context.closePath();
  }
}

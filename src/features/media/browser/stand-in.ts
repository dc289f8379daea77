// A dancer in a dark studio, drawn from the time alone, for camera patches to play with until there is a camera.
import type { Picture } from '../../../core/node/devices';

type Joint = readonly [x: number, y: number];
type Context2d = OffscreenCanvasRenderingContext2D;

const WIDTH = 960;
const HEIGHT = 540;
/** Like a camera, the stand-in gives a new picture every other step. */
const FRAMES_PER_SECOND = 30;
/** The dance repeats after this many seconds, and every movement fits it a whole number of times. */
const DANCE_SECONDS = 96;
const FLOOR = -0.82;
const THIGH = 0.41;
const SHIN = 0.4;

export class StandIn {
  #context: Context2d | undefined;
  #studio: OffscreenCanvas | undefined;
  #frame = 0;
  #drawnFrame: number | undefined;

  moveTo(seconds: number): void {
    this.#frame = Math.floor(seconds * FRAMES_PER_SECOND + 1e-3);
  }

  picture(): Picture {
    const context = (this.#context ??= createContext());
    if (this.#drawnFrame !== this.#frame) {
      this.#drawnFrame = this.#frame;
      context.drawImage((this.#studio ??= drawStudio()), 0, 0);
      context.save();
      context.setTransform(HEIGHT / 2, 0, 0, -HEIGHT / 2, WIDTH / 2, HEIGHT / 2);
      drawDancer(context, this.#frame / FRAMES_PER_SECOND);
      context.restore();
    }
    return { source: context.canvas, still: false, version: this.#frame };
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

function drawDancer(context: Context2d, seconds: number): void {
  const sway = (cycles: number, offset = 0): number =>
    Math.sin((2 * Math.PI * cycles * seconds) / DANCE_SECONDS + offset);
  const travel = (lag: number): number => 0.62 * sway(5, lag) + 0.16 * sway(13, 2.6 * lag);
  const hips: Joint = [travel(0) + 0.05 * sway(32), FLOOR + 0.725 + 0.045 * sway(64, 1.6)];
  const lean = 0.24 * sway(16, 0.6) + 0.14 * sway(7, 2);
  const waist = reach(hips, 0.5 * lean, 0.17);
  const chest = reach(waist, lean, 0.23);
  const nape = reach(chest, 1.3 * lean, 0.12);
  const head = reach(nape, 1.7 * lean + 0.15 * sway(24), 0.125);

  const light = context.createLinearGradient(hips[0] - 0.5, 0.75, hips[0] + 0.4, FLOOR);
  light.addColorStop(0, '#fff0dc');
  light.addColorStop(0.55, '#ecc3b2');
  light.addColorStop(1, '#8fa3e0');
  context.fillStyle = light;
  context.beginPath();
  limb(context, [hips, waist, chest, nape, head], [0.108, 0.078, 0.104, 0.034, 0.03]);
  context.moveTo(...head);
  context.ellipse(...head, 0.068, 0.088, -1.7 * lean, 0, 2 * Math.PI);

  for (const side of [-1, 1]) {
    // Each joint follows the one before it a little late, which is what makes an arm flow.
    const lift = (lag: number): number => 1.55 + 0.85 * sway(16, side * 0.9 - lag) + 0.5 * sway(11, side * 2.1 - lag);
    const shoulder = reach(chest, lean + side * 1.1, 0.125);
    const elbow = reach(shoulder, lean + side * lift(0), 0.26);
    const wrist = reach(elbow, lean + side * (lift(0.7) - 0.35), 0.24);
    const fingers = reach(wrist, lean + side * (lift(1.3) - 0.3), 0.12);
    limb(context, [chest, shoulder, elbow, wrist, fingers], [0.07, 0.047, 0.031, 0.02, 0.009]);

    const socket = reach(hips, side * 1.9, 0.05);
    const stride = sway(32, side * (Math.PI / 2));
    const raised = Math.max(0, stride) ** 2 * (0.17 + 0.12 * sway(6, side));
    const foot: Joint = [travel(0.04) + side * (0.17 + 0.9 * raised), FLOOR + 0.05 + raised];
    const knee = kneeBetween(socket, foot, side);
    const ankle = towards(knee, foot, SHIN);
    const toes = reach(ankle, side * (2 + 1.5 * raised), 0.115);
    limb(context, [socket, knee, towards(knee, ankle, 0.12), ankle, toes], [0.07, 0.042, 0.045, 0.023, 0.013]);
  }
  context.fill();
}

/** `angle` is in radians, clockwise from straight up. */
function reach([x, y]: Joint, angle: number, length: number): Joint {
  return [x + length * Math.sin(angle), y + length * Math.cos(angle)];
}

function heading(from: Joint, to: Joint): number {
  return Math.atan2(to[0] - from[0], to[1] - from[1]);
}

function towards(from: Joint, to: Joint, length: number): Joint {
  return reach(from, heading(from, to), length);
}

/** Where the knee goes, by the law of cosines. It bends outwards. */
function kneeBetween(socket: Joint, foot: Joint, side: number): Joint {
  const span = Math.min(Math.hypot(foot[0] - socket[0], foot[1] - socket[1]), THIGH + SHIN);
  const opening = Math.acos(Math.min(1, (THIGH ** 2 + span ** 2 - SHIN ** 2) / (2 * THIGH * span)));
  return reach(socket, heading(socket, foot) - side * opening, THIGH);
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

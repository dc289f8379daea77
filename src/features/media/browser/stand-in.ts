// Dancers or a hand in a dark studio, drawn from the time alone, for camera patches to play with until there is a camera.
import type { PendingLoads } from '../../../core/browser/assets';
import type { Picture } from '../../../core/node/devices';
import type { StandInKind } from '../devices';
import { FLOOR, dancerAt, type DancerPose } from '../stand-in-poses';
import { limb, type Context2d } from './limb';
import type { drawStandIn } from './more-stand-ins';

const WIDTH = 960;
const HEIGHT = 540;
/** Like a camera, the stand-in gives a new picture every other step. */
const FRAMES_PER_SECOND = 30;

export class StandIn {
  #context: Context2d | undefined;
  #studio: OffscreenCanvas | undefined;
  #frame = 0;
  #kind: StandInKind = 'dancer';
  #version = 0;
  #drawnVersion: number | undefined;

  #drawOther: typeof drawStandIn | undefined;
  #isLoading = false;
  readonly #pending: PendingLoads;

  constructor(pending: PendingLoads) {
    this.#pending = pending;
  }

  moveTo(seconds: number, kind: StandInKind): void {
    if (kind !== 'dancer' && !this.#isLoading) {
      this.#isLoading = true;
      const loading = import('./more-stand-ins').then((module) => {
        this.#drawOther = module.drawStandIn;
        this.#version++;
      });
      this.#pending.add(loading);
    }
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
      if (this.#kind === 'dancer') drawDancer(context, dancerAt(seconds));
      else this.#drawOther?.(context, this.#kind, seconds);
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

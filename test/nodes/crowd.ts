// Particles and pushes with every setting stated, so that no test leans on a default.
import { AS_GPU } from '../support/lab';

/** They fly straight and live for ever, until a test says otherwise. */
export function particles(params = {}, inputs = {}) {
  const steering = { turnLeft: 0, turnRight: 0, speedUp: 0, slowDown: 0, reach: 0.1, wander: 0, drag: 0, fastest: 100 };
  const living = { lifeAltitude: -10, lives: 10, lifetime: 0, slowest: 0, edges: 'wrap' };
  const birth = { speed: 0.6, direction: 0, spread: 360, speedSpread: 0.5, radius: 0.8, inherit: 0, stagger: 0 };
  const look = { colour: [1, 0.5, 0.25, 1], hueSpread: 0, huePer: 'particle', emitterColour: 0 };
  return {
    type: 'points/particles',
    params: { count: 200, ...steering, ...living, ...birth, ...look, ...params },
    inputs,
  };
}

export const NO_PUSH = { strength: 0, attract: false, swirl: 0, follow: 0, speed: 1, bend: 1, reach: 0.1 };

export function push(params = {}, inputs = {}) {
  return { type: 'points/push', params: { ...NO_PUSH, ...params }, inputs };
}

/** The least that WebGL2 promises, where floats can be neither blended nor filtered. */
export const LEAST = {
  ...AS_GPU,
  blendsFloat: false,
  filtersFloat: false,
  limits: { samplers: 16, uniformVectors: 224, textureSide: 2048 },
};

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The standard deviation. */
export const spreadOf = (values) => Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2);

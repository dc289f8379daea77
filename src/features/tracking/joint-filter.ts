// Turns the noisy, late and occasional sightings of one joint into a position for every step.
import { STEP_SECONDS, clamp } from '../../core/node/values';
import { distance, type Xy } from './image';

/** How far a model's sightings of a still joint stray, as a share of the whole's size. */
const NOISE = 0.006;
/** The acceleration that is expected, for each unit of size and for each unit of speed. */
const ACCELERATION = { bySize: 0.05, bySpeed: 3 };
const EASING_SECONDS = 0.025;
const BIAS_SECONDS = 0.15;
const FORESIGHT_SECONDS = 0.4;
/** A joint is carried forward for at most this many seconds, and at most this share of the whole's size. */
const LONGEST_CARRY = { seconds: 1.2, share: 0.6 };
/** How far from its expected place a joint can really be: this share of the size, and more after this acceleration. */
const JUMP = { share: 0.06, acceleration: 30 };

/**
 * A Kalman filter of position and velocity. It expects little acceleration of a still joint, so that noise averages out,
 * and much of one that moves fast or keeps missing its expected place, so that it does not lag.
 */
export class JointFilter {
  /** Where the joint is now, and its velocity in field units a second. */
  x: number;
  y: number;
  velocityX = 0;
  velocityY = 0;
  /** The estimate for the time of the last sighting. */
  #place: Xy;
  #velocity: Xy = [0, 0];
  #seenAt: number | undefined;
  /** The variances of the place and of the velocity, and their covariance. They are the same for x and y. */
  #variances = { place: 0, velocity: 0, both: 0 };
  /** The running mean of how sightings have missed the expected place. Noise cancels out of it, and movement does not. */
  #bias: Xy = [0, 0];
  #mistook = false;
  /** After starting again it glides to its new place, until it is this near. */
  #glidesUntil: number | undefined;
  /** How well the velocity has foretold the next sighting of late, from 0 to 1. */
  #foresight = 1;
  #carried = { x: 0, y: 0, seconds: 0 };
  /** What is left of the jump that the last sighting made, and how much of that remains after a step. */
  #easing = { x: 0, y: 0, kept: 0 };

  constructor(place: Xy) {
    [this.x, this.y] = this.#place = place;
  }

  /** Whether it is on its way to where it has been found again, which is no movement of the dancer's. */
  get isGliding(): boolean {
    return this.#glidesUntil !== undefined;
  }

  /** Where the joint was in the last picture that showed it. */
  get pictured(): Xy {
    return this.#place;
  }

  /** `seconds` is when the picture was taken, and `now` is the time of the last step. `steadiness` is 1 as a rule. */
  see(place: Xy, seconds: number, now: number, size: number, steadiness: number): void {
    const interval = Math.max(STEP_SECONDS, seconds - (this.#seenAt ?? seconds));
    const noise = Math.max(1e-6, NOISE * size * steadiness);
    const expected: Xy = [this.#place[0] + this.#velocity[0] * interval, this.#place[1] + this.#velocity[1] * interval];
    const reach = size * (JUMP.share + 0.5 * JUMP.acceleration * interval ** 2) + distance(expected, this.#place);
    const hasJumped = distance(place, expected) > reach;
    // One jump is taken for the model's mistake. After a second, the joint starts again from there.
    this.#mistook = hasJumped && !this.#mistook && this.#seenAt !== undefined;
    if (this.#mistook) return;
    if (hasJumped || this.#seenAt === undefined) this.#startAt(place, noise, size);
    else this.#correct(place, expected, interval, noise, size);
    this.#seenAt = seconds;

    // A velocity that noise could have made is not carried forward.
    const speed = Math.hypot(...this.#velocity);
    const noiseSpeed = (8 * noise) / Math.sqrt(interval);
    const share = this.#foresight / (1 + (noiseSpeed / (speed + 1e-9)) ** 4);
    const longest = Math.min(LONGEST_CARRY.seconds, (LONGEST_CARRY.share * size) / (share * speed + 1e-9));
    this.#carried = { x: share * this.#velocity[0], y: share * this.#velocity[1], seconds: longest };
    const ahead = Math.min(now - seconds, longest);
    this.#easing = {
      x: this.x - this.#place[0] - this.#carried.x * ahead,
      y: this.y - this.#place[1] - this.#carried.y * ahead,
      kept: Math.exp(-STEP_SECONDS / Math.max(EASING_SECONDS * steadiness, clamp(0.3 * interval, STEP_SECONDS, 0.15))),
    };
  }

  /** The joint was not seen, and stays where it is. */
  lose(): void {
    this.#place = [this.x, this.y];
    this.#seenAt = undefined;
    this.#easing = { x: 0, y: 0, kept: 0 };
  }

  step(now: number): void {
    const easing = this.#easing;
    const ahead = Math.min(now - (this.#seenAt ?? now), this.#carried.seconds);
    easing.x *= easing.kept;
    easing.y *= easing.kept;
    const x = this.#place[0] + this.#carried.x * ahead + easing.x;
    const y = this.#place[1] + this.#carried.y * ahead + easing.y;
    const isMoving = this.#seenAt !== undefined && !this.isGliding;
    if (this.#glidesUntil !== undefined && Math.hypot(easing.x, easing.y) < this.#glidesUntil)
      this.#glidesUntil = undefined;
    const follows = 1 - Math.max(0.7, easing.kept);
    this.velocityX += follows * ((isMoving ? (x - this.x) / STEP_SECONDS : 0) - this.velocityX);
    this.velocityY += follows * ((isMoving ? (y - this.y) / STEP_SECONDS : 0) - this.velocityY);
    this.x = x;
    this.y = y;
  }

  #startAt(place: Xy, noise: number, size: number): void {
    this.#place = place;
    this.#velocity = this.#bias = [0, 0];
    this.#glidesUntil = distance(place, [this.x, this.y]) > JUMP.share * size ? 3 * NOISE * size : undefined;
    this.#foresight = 1;
    this.#variances = { place: noise ** 2, velocity: (0.3 * size) ** 2, both: 0 };
  }

  #correct(seen: Xy, expected: Xy, interval: number, noise: number, size: number): void {
    const miss: Xy = [seen[0] - expected[0], seen[1] - expected[1]];
    const fresh = 1 - Math.exp(-interval / BIAS_SECONDS);
    this.#bias = [this.#bias[0] + fresh * (miss[0] - this.#bias[0]), this.#bias[1] + fresh * (miss[1] - this.#bias[1])];
    const bias = Math.hypot(...this.#bias);
    const speed = Math.hypot(...this.#velocity);
    const unexplained = bias / (1 + (noise / (bias + 1e-9)) ** 2) / interval ** 2;
    const acceleration = (ACCELERATION.bySize * size + ACCELERATION.bySpeed * speed + unexplained) ** 2;

    const before = this.#variances;
    const place =
      before.place + 2 * interval * before.both + interval ** 2 * before.velocity + (acceleration * interval ** 4) / 4;
    const both = before.both + interval * before.velocity + (acceleration * interval ** 3) / 2;
    const velocity = before.velocity + acceleration * interval ** 2;
    const placeGain = place / (place + noise ** 2);
    // A gain above this would overshoot, and ring.
    const velocityGain = Math.min(both / (place + noise ** 2), 1 / interval);
    this.#variances = {
      place: (1 - placeGain) * place,
      both: (1 - placeGain) * both,
      velocity: velocity - both ** 2 / (place + noise ** 2),
    };

    const foretold = (speed * interval) ** 2;
    const fulfilled =
      1 + (interval * (miss[0] * this.#velocity[0] + miss[1] * this.#velocity[1])) / (foretold + (3 * noise) ** 2);
    this.#foresight = clamp(
      this.#foresight + (1 - Math.exp(-interval / FORESIGHT_SECONDS)) * (clamp(fulfilled, -1, 1.2) - this.#foresight),
      0,
      1,
    );
    this.#place = [expected[0] + placeGain * miss[0], expected[1] + placeGain * miss[1]];
    this.#velocity = [this.#velocity[0] + velocityGain * miss[0], this.#velocity[1] + velocityGain * miss[1]];
  }
}

// One field that is being looked at: when its next picture is taken, and who has been found in it.
import type { PictureOrigin } from '../../core/node/definition';
import { STEP_SECONDS } from '../../core/node/values';
import { swapped, type Detection, type FindOptions, type Findings, type MaskWeights, type Skeleton } from './detection';
import { Identities, type Identity } from './identities';
import type { StageImage } from './image';

/** Resolves with nothing found if the model cannot run. */
export type Find = (image: StageImage, options: FindOptions) => Promise<Findings>;

/** A picture that has not come back from the GPU after this many steps is asked for again. */
const READBACK_STEPS = 30;
/** If the model has not answered after this many, nobody counts as present. */
const SILENCE_STEPS = 180;

export class Source {
  /** Counts the pictures whose findings have been taken in. */
  version = 0;
  /** Who is present, and the mask, as of the picture that was taken at `picturedAt`. */
  present: readonly Identity[] = [];
  mask: MaskWeights | undefined;
  picturedAt = 0;
  /** Those who follow this source, each with whether it wants the mask. */
  readonly users = new Map<object, boolean>();
  readonly #skeleton: Skeleton;
  readonly #most: number;
  readonly #find: Find;
  readonly #stepped = new Set<object>();
  readonly #identities: Identities;
  #steps = 0;
  /** One picture is under way at a time, so that the model always gets a fresh one. */
  #job: { step: number; isRead?: boolean; showing?: string; findings?: Findings } | undefined;
  #lastCapture = -Infinity;
  #showing: string | undefined;
  #wantsMask = false;

  constructor(skeleton: Skeleton, most: number, find: Find) {
    this.#skeleton = skeleton;
    this.#most = most;
    this.#find = find;
    this.#identities = new Identities(skeleton, most);
  }

  get seconds(): number {
    return this.#steps * STEP_SECONDS;
  }

  /** Each user calls this once in a step. Returns whether that user is to take a picture. */
  step(user: object, rate: number, wantsMask: boolean): boolean {
    if (this.#stepped.has(user)) {
      this.#wantsMask = [...this.#stepped].some((other) => this.users.get(other));
      this.#stepped.clear();
      this.#steps++;
    }
    if (this.#stepped.size === 0) this.#takeFindings();
    this.#stepped.add(user);
    this.users.set(user, wantsMask);
    this.#wantsMask ||= wantsMask;
    const waited = this.#steps - this.#lastCapture;
    if (this.#job?.isRead && waited === SILENCE_STEPS) this.#clear(false);
    if (rate === 0) return false;
    if (this.#job && (this.#job.isRead || waited < READBACK_STEPS)) return false;
    if (waited * STEP_SECONDS * rate < 0.999) return false;
    this.#job = { step: (this.#lastCapture = this.#steps) };
    return true;
  }

  /** Resolves when the findings are ready for the next step. Returns nothing for a picture that was not asked for. */
  receive(image: StageImage, { isMirrored, showing }: PictureOrigin): Promise<void> | undefined {
    const job = this.#job;
    if (!job || job.isRead) return undefined;
    job.isRead = true;
    job.showing = showing;
    const options = { most: this.#most, wantsMask: this.#wantsMask };
    return this.#find({ ...image, bytes: image.bytes.slice() }, options).then(({ detections, mask }) => {
      job.findings = {
        detections: isMirrored ? detections.map((detection) => this.#unmirrored(detection)) : detections,
        mask,
      };
    });
  }

  /** The picture that was being read back will not arrive. */
  dropReadback(): void {
    if (this.#job && !this.#job.isRead) this.#job = undefined;
  }

  forgetNumbers(): void {
    this.#clear(true);
  }

  /** Forgets everyone, and any picture that is under way. Findings that are ready stay, such as those of a trial step. */
  restart(): void {
    this.#stepped.clear();
    this.#job = this.#job?.findings && { ...this.#job, step: this.#steps };
    this.#lastCapture = this.#job ? this.#steps : -Infinity;
    this.#clear(true);
  }

  #clear(forgotten: boolean): void {
    this.#identities.clear(forgotten);
    this.present = [];
    this.mask = undefined;
    this.version++;
  }

  #takeFindings(): void {
    const { findings, showing, step = 0 } = this.#job ?? {};
    if (!findings) return;
    this.#job = undefined;
    // The first real dancer is number 1, and the stand-in does not linger.
    if (showing !== this.#showing) this.#identities.clear(true);
    this.#showing = showing;
    this.picturedAt = step * STEP_SECONDS;
    this.#identities.update(findings.detections, this.picturedAt);
    this.present = this.#identities.present;
    this.mask = findings.mask;
    this.version++;
  }

  /** In a mirror, what looks like a left hand is the dancer's right. */
  #unmirrored(detection: Detection): Detection {
    const pairs = this.#skeleton.sides.flat();
    if (pairs.length === 0) return { ...detection, appearance: detection.appearance.map((leftness) => 1 - leftness) };
    return { ...detection, places: swapped(detection.places, pairs), scores: swapped(detection.scores, pairs) };
  }
}

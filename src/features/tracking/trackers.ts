// Gives each node its tracker. Nodes that look at the same field share one source, so the model runs once for them.
import type { Notice } from '../../core/node/devices';
import { NO_EVENTS, STEP_SECONDS } from '../../core/node/values';
import { BODY, HAND, type FindOptions, type Findings, type Subject } from './detection';
import type { Tracker } from './devices';
import { Figures } from './figures';
import type { StageImage } from './image';
import { Source } from './source';

/** Runs one subject's models, for any number of sources. */
export interface Detector {
  /** Resolves with nothing found if the models cannot run, and its notice then says why. */
  find(source: string, image: StageImage, options: FindOptions): Promise<Findings>;
  /** The source's next picture has nothing to do with its last. */
  forget(source: string): void;
  /** `found` says in words how many are present there. */
  notice(source: string, found: string): Notice | undefined;
  dispose(): void;
}

const SUBJECTS = {
  bodies: { skeleton: BODY, words: ['Nobody', 'person', 'people'] },
  hands: { skeleton: HAND, words: ['No hands', 'hand', 'hands'] },
} as const;

/** Each source takes its turn at one model, so more of them would only slow one another down. */
const MOST_SOURCES = 8;

export class Trackers {
  readonly #subject: Subject;
  readonly #openDetector: () => Detector;
  readonly #onWork: (work: Promise<void>) => void;
  readonly #sources = new Map<string, Source>();
  #detector: Detector | undefined;
  #open = 0;

  /** `onWork` is told of each picture that the model is given. */
  constructor(subject: Subject, openDetector: () => Detector, onWork: (work: Promise<void>) => void) {
    this.#subject = subject;
    this.#openDetector = openDetector;
    this.#onWork = onWork;
  }

  open(): Tracker {
    const { words } = SUBJECTS[this.#subject];
    let figures = new Figures();
    let key = '';
    let source: Source | undefined;
    let version: number | undefined;
    const leave = (): void => {
      source?.users.delete(tracker);
      if (source?.users.size === 0 && this.#sources.delete(key)) this.#detector?.forget(key);
      source = version = undefined;
    };
    const tracker: Tracker = {
      step: ({ source: field, most, swapSides, rate, steadiness, fade, wantsMask, renumbers }, table) => {
        let events = { enter: NO_EVENTS, leave: NO_EVENTS };
        const wantedKey = `${most} ${swapSides} ${field}`;
        if (!source || key !== wantedKey) {
          leave();
          events = figures.see([], 0, 0, steadiness);
          source = this.#sourceOf((key = wantedKey), most);
        }
        if (renumbers) source.forgetNumbers();
        const captures = source.step(tracker, field ? rate : 0, wantsMask);
        if (version !== source.version && events.leave.length === 0) {
          version = source.version;
          events = figures.see(source.present, source.picturedAt, source.seconds - STEP_SECONDS, steadiness);
        }
        if (!figures.isEmpty) figures.step(source.seconds, fade, table.write());
        return { captures, figures: figures.present, mask: source.mask, ...events };
      },
      receive: (image, origin) => {
        const work = source?.receive(image, origin);
        if (work) this.#onWork(work);
      },
      dropReadback: () => source?.dropReadback(),
      notice: () => {
        const { length } = figures.present;
        return (
          source && this.#detector?.notice(key, length === 0 ? words[0] : `${length} ${words[length === 1 ? 1 : 2]}`)
        );
      },
      reset: () => {
        source?.restart();
        this.#detector?.forget(key);
        figures = new Figures();
      },
      dispose: () => {
        leave();
        if (--this.#open > 0) return;
        this.#detector?.dispose();
        this.#detector = undefined;
      },
    };
    this.#open++;
    return tracker;
  }

  #sourceOf(key: string, most: number): Source {
    const known = this.#sources.get(key);
    if (known) return known;
    if (this.#sources.size >= MOST_SOURCES)
      throw new Error(`A patch can look for ${this.#subject} in ${MOST_SOURCES} different fields at most.`);
    const source = new Source(SUBJECTS[this.#subject].skeleton, most, (image, options) =>
      (this.#detector ??= this.#openDetector()).find(key, image, options),
    );
    this.#sources.set(key, source);
    return source;
  }
}

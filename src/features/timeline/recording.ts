// Records what is played by hand while the timeline runs. Each parameter punches in when it is touched, and out when it
// is let go.
import type { PlainValue } from '../../core/node/values';
import type { Edit } from '../../core/patch/history';
import { splitAddress } from '../../core/patch/schema';
import { POINTER } from '../../core/show/control-api';
import type { Show } from '../../core/show/show';
import { curveOf, isContinuous, type TrackCurve } from './curve';
import { putKeys, removeKeysBetween } from './edits';
import type { TimelinePlayer } from './player';
import type { Key } from './sections';
import { portOfTrack } from './targets';
import { keyOf, keysOfMoves, type Move } from './thinning';
import type { Movement } from './transport';

/** A fader does not say when it is let go, so it counts as let go once it has been still for this long. */
const LET_GO_SECONDS = 1.5;
/** The same for the pointer once its button is up, and for the keyboard, which counts as the pointer. */
const POINTER_LET_GO_SECONDS = 0.3;
/** How long the way is from the old keys into a take, and out of it again. */
const JOIN_SECONDS = 0.05;

export interface Take {
  moves: Move[];
  byPointer: boolean;
  /** What the parameter was before it was touched. */
  before: PlainValue;
}

export class Recording {
  /** By target. */
  readonly takes = new Map<string, Take>();
  /** While the pointer is down, what it has touched stays punched in. */
  isPointerDown = false;
  readonly #show: Show;
  readonly #player: TimelinePlayer;
  readonly #edit: (edit: Edit) => void;
  /** Where the timeline was before the last frame's movements. */
  #reached = 0;

  constructor(show: Show, player: TimelinePlayer, edit: (edit: Edit) => void) {
    this.#show = show;
    this.#player = player;
    this.#edit = edit;
  }

  played(target: string, value: PlainValue, by: string): void {
    const { live } = this.#show;
    if (!portOfTrack(live, target)) return;
    const take = this.takes.get(target) ?? { moves: [], byPointer: false, before: live.stored(target) };
    take.moves.push({ at: (this.#reached = this.#player.seconds), value });
    take.byPointer = by === POINTER;
    this.takes.set(target, take);
  }

  /** Called after each frame's movements. */
  moved(movements: readonly Movement[], isPlaying: boolean): void {
    const { seconds } = this.#player;
    const leap = movements.findIndex(({ kind }) => kind !== 'played');
    this.#reached = leap < 0 ? seconds : (movements[leap - 1]?.to ?? this.#reached);
    const carriedOn: (() => void)[] = [];
    for (const [target, { moves, byPointer }] of this.takes) {
      const last = moves.at(-1) as Move;
      const isHeld = byPointer && this.isPointerDown;
      const isLetGo = !isHeld && seconds - last.at > (byPointer ? POINTER_LET_GO_SECONDS : LET_GO_SECONDS);
      if (leap >= 0 || !isPlaying || isLetGo) this.#finish(target);
      // A hand that stays on the knob goes on into the next lap.
      const { node, param } = splitAddress(target);
      if (leap >= 0 && isHeld && isPlaying && this.#show.live.port(target)?.kind !== 'event')
        carriedOn.push(() => this.#show.setParam(node, param, keyOf(last).value, POINTER));
    }
    for (const touch of carriedOn) touch();
  }

  finishAll(): void {
    for (const target of this.takes.keys()) this.#finish(target);
  }

  #finish(target: string): void {
    const { live, patch } = this.#show;
    const { moves, before } = this.takes.get(target) as Take;
    const port = portOfTrack(live, target);
    this.takes.delete(target);
    if (!port) return;
    const from = (moves[0] as Move).at;
    const to = Math.max(this.#reached, (moves.at(-1) as Move).at);
    const track = patch.timeline?.tracks?.[target];
    const old = track && curveOf(track, port);
    const isTrigger = port.kind === 'event';
    const join = isContinuous(port) && to > from ? JOIN_SECONDS : 0;
    const oldAt = (at: number): Move => ({ at, value: old?.keys.length ? old.valueAt(at) : before });
    // The old keys on either side are left to play as they did. After the last of them, the take's own end stays.
    const lead =
      from > JOIN_SECONDS && to > from && !isTrigger && (join > 0 || !old?.keys.length || old.indexAt(from) < 0)
        ? [oldAt(from - JOIN_SECONDS)]
        : [];
    const hasLater = old !== undefined && old.indexAt(to + join) < old.keys.length - 1 && to > from && !isTrigger;
    const tail = hasLater ? [{ ...keyOf(oldAt(to + JOIN_SECONDS)), ...easeAt(old, to + JOIN_SECONDS) }] : [];
    const held = hasLater && join > 0 ? [{ at: to, value: (moves.at(-1) as Move).value }] : [];
    this.#edit((draft) => {
      // Triggers are added to those that are there, as an overdub.
      if (!isTrigger) removeKeysBetween(draft, target, from - join, to + join);
      putKeys(draft, target, [...lead.map(keyOf), ...keysOfMoves([...moves, ...held], port), ...tail]);
    });
    live.release(target);
  }
}

function easeAt(curve: TrackCurve, seconds: number): Pick<Key, 'ease'> {
  const ease = curve.keys[curve.indexAt(seconds)]?.ease;
  return ease ? { ease } : {};
}

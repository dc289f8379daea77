// Who is inside which trigger, as this page's nodes have been told. Each crossing of another page is delivered once.
import alea from 'alea';
import { idInRoom, type RoomDevice } from '../scene/devices';
import { MOST_INSIDE, RECENT_CROSSINGS, type Visit } from './presence';

type Inside = Visit['inside'];
type Tallies = NonNullable<Visit['answer']>['tallies'];

/** People who have left are remembered too, in case they return. */
const MOST_TALLIES = 200;
/** How long a crossing waits for a trigger that is not running, which this page may still be compiling. */
const UNCLAIMED_MILLISECONDS = 10_000;

interface Tally {
  seat: number;
  /** How many of that page's crossings have been delivered. */
  crossed: number;
  inside: Inside;
}

const has = (inside: Inside, node: string, id: number): boolean =>
  inside.some((entry) => entry[0] === node && entry[1] === id);

export class Crossings {
  /** This page's own, as it reports them. */
  own: Pick<Visit, 'inside' | 'crossed' | 'recent'> = { inside: [], crossed: 0, recent: [] };
  /** A checksum of every crossing so far, this page's own too. */
  digest = 0;
  readonly #tallies = new Map<number, Tally>();
  /** Delivered, and waiting for the trigger's next step. */
  readonly #waiting = new Map<string, { enter: number[]; leave: number[]; unclaimedAt?: number }>();

  get knows(): number {
    return [...this.#tallies.values()].reduce((sum, { crossed }) => Math.min(sum + crossed, 1e9), this.own.crossed);
  }

  /** Whether every delivered crossing has reached its trigger, of those that are `running`. */
  isDrained(running: (node: string) => boolean, now: number): boolean {
    for (const [node, waiting] of this.#waiting)
      if (!running(node) && now - (waiting.unclaimedAt ??= now) > UNCLAIMED_MILLISECONDS) this.#waiting.delete(node);
    return ![...this.#waiting.keys()].some(running);
  }

  setOwn(node: string, ids: readonly number[]): void {
    const { inside, crossed, recent } = this.own;
    const left = inside.filter((entry) => entry[0] === node && !ids.includes(entry[1]));
    const entered = ids.filter((id) => !has(inside, node, id)).slice(0, MOST_INSIDE - inside.length);
    if (left.length + entered.length === 0) return;
    const changes = [
      ...left.map(([, id]) => [node, id, false]),
      ...entered.map((id) => [node, id, true]),
    ] as Visit['recent'];
    for (const [, , enters] of changes) this.#addToDigest(node, enters);
    this.own = {
      inside: [...inside.filter((entry) => !left.includes(entry)), ...entered.map((id): Inside[number] => [node, id])],
      crossed: crossed + changes.length,
      recent: [...recent, ...changes].slice(-RECENT_CROSSINGS),
    };
  }

  take(node: string): ReturnType<RoomDevice['cross']> {
    const { enter = [], leave = [] } = this.#waiting.get(node) ?? {};
    this.#waiting.delete(node);
    let count = 0;
    for (const { inside } of this.#tallies.values()) for (const entry of inside) count += Number(entry[0] === node);
    return { enter, leave, count };
  }

  /** Delivers what is new in another page's report. */
  deliver(client: number, seat: number, { crossed, recent, inside }: Crossings['own']): void {
    const tally = this.#tallies.get(client) ?? { seat, crossed: 0, inside: [] };
    // The newest come last, so that the oldest are forgotten first.
    this.#tallies.delete(client);
    this.#tallies.set(client, Object.assign(tally, { seat }));
    if (this.#tallies.size > MOST_TALLIES) this.#tallies.delete(this.#tallies.keys().next().value as number);
    for (const [node, id, entered] of crossed > tally.crossed ? recent.slice(tally.crossed - crossed) : [])
      this.#move(tally, node, id, entered);
    tally.crossed = crossed;
    this.#moveTo(tally, inside);
  }

  /** Whoever is not among `clients` leaves every trigger. */
  keepOnly(clients: ReadonlySet<number>): void {
    for (const [client, tally] of this.#tallies) if (!clients.has(client)) this.#moveTo(tally, []);
  }

  /** Everyone's tally, with this page's own under `client`. */
  tallies(client: number, seat: number): Tallies {
    const all = [...this.#tallies, [client, { ...this.own, seat }] as const];
    return all.map(([each, tally]) => [each, tally.seat, tally.crossed, tally.inside]);
  }

  /** Takes another page's tallies, as this page's nodes take its states. */
  adopt(tallies: Tallies, digest: number, ownClient: number): void {
    this.digest = digest;
    this.#tallies.clear();
    this.#waiting.clear();
    for (const [client, seat, crossed, inside] of tallies.slice(-MOST_TALLIES))
      if (client !== ownClient) this.#tallies.set(client, { seat, crossed, inside });
  }

  restart(): void {
    this.own = { inside: [], crossed: this.own.crossed, recent: [] };
    this.adopt([], 0, NaN);
  }

  #addToDigest(node: string, enters: boolean): void {
    this.digest = (this.digest + alea(node, enters).uint32()) % 2 ** 32;
  }

  #moveTo(tally: Tally, inside: Inside): void {
    for (const [node, id] of tally.inside) if (!has(inside, node, id)) this.#move(tally, node, id, false);
    for (const [node, id] of inside) this.#move(tally, node, id, true);
  }

  #move(tally: Tally, node: string, id: number, enters: boolean): void {
    if (has(tally.inside, node, id) === enters) return;
    tally.inside = enters
      ? [...tally.inside, [node, id]]
      : tally.inside.filter((entry) => entry[0] !== node || entry[1] !== id);
    this.#addToDigest(node, enters);
    const waiting = this.#waiting.get(node) ?? { enter: [], leave: [] };
    this.#waiting.set(node, waiting);
    waiting[enters ? 'enter' : 'leave'].push(idInRoom(id, tally));
  }
}

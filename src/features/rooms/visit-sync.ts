// Makes the people on a shared patch present in its scenes. Each page reports its viewers and their crossings of
// triggers. A page that joins or returns asks, and is handed the state of the nodes that those triggers feed.
import type { Awareness } from 'y-protocols/awareness';
import { Memo } from '../../core/node/memo';
import type { Instance } from '../../core/runtime/instance';
import type { Scheduler } from '../../core/runtime/scheduler';
import type { RoomMember, RoomDevice, ViewerPose } from '../scene/devices';
import { Crossings } from './crossings';
import { restoreStates, nodesFedBy, saveStates } from './node-states';
import { MOST_VIEWERS, peopleIn, type Person, type Presence, type Visit } from './presence';

interface VisitSyncParts {
  scheduler: Scheduler;
  awareness: Awareness;
  connected(): boolean;
  /** Whether the leader has locked the patch. */
  locked(): boolean;
  describe(person: Person): RoomMember;
}

type Visiting = Person & { visit: Visit };

/** A page that moves reports at most this often, and less often in a large room, since every report goes to everyone. */
const REPORT_MILLISECONDS = 30;
const REPORT_MILLISECONDS_EACH = 3;
/** A page spends no more than this on reports, in bytes a millisecond, which is well within a room's limit. */
const BYTES_PER_MILLISECOND = 300;
const HEARTBEAT_MILLISECONDS = 1000;
/** Someone who has been silent for this long has dropped off, though the server may not know yet. */
const SILENCE_MILLISECONDS = 5000;
/** How long a page waits for a settled one to appear, before those who are asking choose one of themselves. */
const CHOOSING_MILLISECONDS = 1000;
/** How long it waits for a settled one to answer, before it carries on as it is. */
const PATIENCE_MILLISECONDS = 10_000;
/** A page that has disagreed with the answerer for this long has missed something, and asks again. */
const DISAGREEMENT_MILLISECONDS = 1500;

/** Sorts older worlds first, and a page that has none yet last. */
const byAge = (a = Infinity, b = Infinity): number => (a === b ? 0 : a - b);

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

export class VisitSync implements RoomDevice {
  readonly #parts: VisitSyncParts;
  readonly #crossings = new Crossings();
  readonly #viewers = new Map<string, Visit['viewers'][number][1]>();
  /** The identities of the triggers that are shared. */
  readonly #triggers = new Set<string>();
  readonly #running = new Memo<Map<string, Instance>>();
  /** When each of the others last reported. */
  readonly #heard = new Map<number, { beat: number; at: number }>();
  #others: Visiting[] = [];
  #status: Visit['status'] = 'away';
  #question = 0;
  #founded: number | undefined;
  /** When this page began to ask. It is NaN until the next tick. */
  #askedAt = NaN;
  #answer: Visit['answer'];
  /** The digests of this page and the answerer, and since when they have been so. */
  #digests = { pair: '', since: 0 };
  #last = { json: '', at: -Infinity, beat: 0 };

  constructor(parts: VisitSyncParts) {
    this.#parts = parts;
  }

  get self(): RoomMember {
    const { awareness, describe } = this.#parts;
    return describe({ name: '', ...this.#ownPresence, client: awareness.clientID });
  }

  showViewer(node: string, { position, heading, pitch, within, guided }: ViewerPose): void {
    if (!this.#runningNodes().has(node)) return;
    this.#viewers.set(node, {
      position: position.map(rounded) as [number, number, number],
      heading: rounded(heading),
      pitch: rounded(pitch),
      within: [...within],
      guided,
    });
  }

  othersAt(node: string): (RoomMember & ViewerPose)[] {
    return this.#others.flatMap((person) => {
      const [, pose] = person.visit.viewers.find(([key]) => key === node) ?? [];
      return pose ? { ...this.#parts.describe(person), ...pose } : [];
    });
  }

  cross(node: string, inside: readonly number[]): ReturnType<RoomDevice['cross']> {
    if (!this.#runningNodes().has(node)) return { enter: [], leave: [], count: 0 };
    this.#triggers.add(node);
    this.#crossings.setOwn(node, inside);
    return this.#crossings.take(node);
  }

  restarted(): void {
    this.#crossings.restart();
    this.#founded = undefined;
    if (this.#status !== 'away') this.#ask();
  }

  /** Called after every frame, and now and then between slow ones. */
  tick(now: number): void {
    const running = this.#runningNodes();
    for (const node of this.#viewers.keys()) if (!running.has(node)) this.#viewers.delete(node);
    this.receive(now, false);
    const isAway = !this.#parts.connected() || this.#ownPresence.adrift === true;
    if (isAway) this.#status = 'away';
    else if (this.#status === 'away') this.#ask();
    if (this.#status === 'settled') this.#checkAgreement(now);
    if (this.#status === 'asking') this.#awaitAnswer(now);
    // An answer is made before more is delivered, while the states take in every crossing that the tallies count.
    if (this.#status !== 'settled') this.#answer = undefined;
    else if (
      this.#crossings.isDrained((node) => this.#triggers.has(node) && running.get(node)?.inputs.shared === true, now)
    )
      this.#answerQuestions();
    this.receive(now);
    this.#report(now);
  }

  /** Takes in the others' reports. Called whenever one arrives, so that the next step has it. */
  receive(now: number, delivers = true): void {
    const { awareness, connected } = this.#parts;

    const visiting = peopleIn(awareness.getStates()).filter(
      (person): person is Visiting => connected() && person.client !== awareness.clientID && person.visit !== undefined,
    );
    for (const { client, visit } of visiting)
      if (this.#heard.get(client)?.beat !== visit.beat) this.#heard.set(client, { beat: visit.beat, at: now });
    const isRecent = (client: number): boolean => now - (this.#heard.get(client)?.at ?? now) < SILENCE_MILLISECONDS;
    for (const client of this.#heard.keys())
      if (!isRecent(client) && !awareness.getStates().has(client)) this.#heard.delete(client);
    this.#others = visiting.filter(({ client }) => isRecent(client));
    if (!delivers || this.#status === 'asking') return;
    // Someone who drops off for a moment has not left a trigger, and so does not enter it again.
    this.#crossings.keepOnly(new Set([...this.#heard.keys()].filter(isRecent)));
    if (this.#status === 'away') return;
    // Until a page has joined, its seat may still change, and its ids with it.
    for (const { client, seat = 0, visit } of this.#others)
      if (visit.status !== 'away') this.#crossings.deliver(client, seat, visit);
  }

  get #ownPresence(): Partial<Presence> {
    return this.#parts.awareness.getLocalState() ?? {};
  }

  /** The nodes that some output needs, by identity. Copies that run only for previews must not speak for this page. */
  #runningNodes(): Map<string, Instance> {
    const { scheduler } = this.#parts;
    return this.#running.get([scheduler.plan, scheduler.started], () => {
      const instances = (scheduler.plan?.live ?? []).flatMap((id) => scheduler.instance(id) ?? []);
      return new Map(instances.map((instance) => [instance.node.identity, instance]));
    });
  }

  #ask(): void {
    this.#status = 'asking';
    this.#question++;
    this.#askedAt = NaN;
  }

  /**
   * Who answers, of those who are settled: the leader while the patch is locked, or else the lowest client of the
   * oldest world.
   */
  #answerer(ownStatus = this.#status): number | undefined {
    const { awareness, locked } = this.#parts;
    const own = {
      client: awareness.clientID,
      leader: this.#ownPresence.leader,
      visit: { status: ownStatus, founded: this.#founded },
    };
    const settled = [own, ...this.#others].filter(({ visit }) => visit.status === 'settled');
    const leaders = settled.filter(({ leader }) => leader && locked());
    return (leaders.length > 0 ? leaders : settled).toSorted(
      (a, b) => byAge(a.visit.founded, b.visit.founded) || a.client - b.client,
    )[0]?.client;
  }

  #checkAgreement(now: number): void {
    const answerer = this.#answerer();
    const own = this.#crossings.digest;
    const theirs = this.#others.find(({ client }) => client === answerer)?.visit.digest ?? own;
    const pair = `${own} ${theirs}`;
    if (pair !== this.#digests.pair) this.#digests = { pair, since: now };
    if (own !== theirs && now - this.#digests.since > DISAGREEMENT_MILLISECONDS) this.#ask();
  }

  #awaitAnswer(now: number): void {
    const own = this.#parts.awareness.clientID;
    this.#askedAt ||= now;
    const answerer = this.#answerer();
    const { answer, founded } = this.#others.find(({ client }) => client === answerer)?.visit ?? {};
    // A newcomer may have begun a world of their own while this page was cut off.
    if (answerer !== undefined && byAge(this.#founded, founded) < 0 && this.#answerer('settled') === own)
      return this.#settle(now);
    const isForThis = answer?.to.some(([client, question]) => client === own && question === this.#question);
    // If this page has crossed a trigger since, the answer is out of date, and another will follow.
    if (
      answer &&
      isForThis &&
      answer.tallies.some(([client, , crossed]) => client === own && crossed === this.#crossings.own.crossed)
    ) {
      restoreStates(this.#fedNodes(), answer.states);
      this.#crossings.adopt(answer.tallies, answer.digest, own);
      this.#founded = founded;
      return this.#settle(now);
    }
    const { knows } = this.#crossings;
    const knowsMost = this.#others.every(
      ({ client, visit }) =>
        visit.status !== 'asking' || (byAge(this.#founded, visit.founded) || visit.knows - knows || own - client) < 0,
    );
    if (now - this.#askedAt > (answerer === undefined && knowsMost ? CHOOSING_MILLISECONDS : PATIENCE_MILLISECONDS))
      this.#settle(now);
  }

  #settle(now: number): void {
    this.#status = 'settled';
    this.#founded ??= Math.round(performance.timeOrigin + now);
  }

  #answerQuestions(): void {
    const own = this.#parts.awareness.clientID;
    const asking = this.#answerer() === own ? this.#others.filter(({ visit }) => visit.status === 'asking') : [];
    const to = asking.map(({ client, visit }): [number, number] => [client, visit.question]);
    const tallies = to.length > 0 ? this.#crossings.tallies(own, this.self.seat) : [];
    if (JSON.stringify([to, tallies]) === JSON.stringify([this.#answer?.to ?? [], this.#answer?.tallies ?? []])) return;

    const { digest } = this.#crossings;
    this.#answer = to.length > 0 ? { to, tallies, digest, states: saveStates(this.#fedNodes()) } : undefined;
  }

  #fedNodes(): Instance[] {
    const triggers = [...this.#triggers].flatMap((node) => this.#runningNodes().get(node) ?? []);
    return nodesFedBy(
      this.#parts.scheduler,
      triggers.filter(({ inputs }) => inputs.shared),
    );
  }

  #report(now: number): void {
    const last = this.#last;
    // A patch without a viewer or a trigger has nothing to report.
    if (this.#viewers.size + this.#triggers.size + last.beat === 0) return;
    const interval = Math.max(
      REPORT_MILLISECONDS,
      REPORT_MILLISECONDS_EACH * this.#others.length,
      last.json.length / BYTES_PER_MILLISECOND,
    );
    if (now - last.at < interval) return;
    const visit: Omit<Visit, 'beat'> = {
      status: this.#status,
      question: this.#question,
      knows: this.#status === 'asking' ? this.#crossings.knows : 0,
      digest: this.#crossings.digest,
      founded: this.#founded,
      viewers: [...this.#viewers].slice(0, MOST_VIEWERS),
      ...this.#crossings.own,
      answer: this.#answer,
    };
    const json = JSON.stringify(visit);
    if (json === last.json && now - last.at < HEARTBEAT_MILLISECONDS) return;
    this.#last = { json, at: now, beat: last.beat + 1 };
    this.#parts.awareness.setLocalState({ ...this.#ownPresence, visit: { ...visit, beat: this.#last.beat } });
  }
}

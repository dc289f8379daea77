// Streams that share a universe go out as one, so that each universe has one packet a frame.
import type { Pair } from '../../../core/patch/schema';
import { channelRangesOf, hasUniverses } from '../destination';
import { universesOf } from '../protocols/universes';
import { darken, MULTICAST, UNIVERSE_CHANNELS } from '../stream';
import type { BridgeOutput, BridgedStream } from './output';

/** How long a frame waits for the other streams' frames. It is a little over the time between two at the usual rate. */
const WAIT_MILLISECONDS = 30;
/** How long the universes of a stream that has ended go on being sent, so that its resting frame is not lost. */
const LINGER_MILLISECONDS = 150;

type ChannelRanges = ReturnType<typeof channelRangesOf>;

/** Two streams can merge only if this is the same. */
export function receiverOf({ protocol, host, port, priority, network }: BridgedStream): string {
  return JSON.stringify([protocol, host, port, protocol === 'sacn' && priority, network]);
}

function universeNumbers(stream: BridgedStream): number[] {
  return universesOf(stream).map(({ universe }) => universe);
}

/** What only one browser may drive: each of a stream's universes, its OPC strand, or else its whole destination. */
export function outputsOf(stream: BridgedStream): string[] {
  const parts = hasUniverses(stream) ? universeNumbers(stream) : [stream.protocol === 'opc' ? stream.channel : 0];
  // Only multicast goes by the chosen network.
  const receiver = receiverOf({ ...stream, network: stream.host === MULTICAST ? stream.network : undefined });
  return parts.map((part) => `${receiver}/${part}`);
}

/**
 * The channels of one receiver as they were last sent, by universe. They outlast the streams, so that a head keeps its
 * place while a page reloads, even if a strip in its universe comes back first.
 */
export class Channels {
  readonly #universes = new Map<number, Uint8Array>();
  /** The universes in which lamps have been. */
  readonly withLamps = new Set<number>();

  /** The channels of each stream that has ended, which stay at its resting frame. */
  #rested: ChannelRanges[] = [];

  rest(ranges: ChannelRanges, frame: Uint8Array): void {
    this.write(ranges, frame);
    this.#rested.push(ranges);
  }

  /** A stream that takes over from one that has ended, as when a lamp's mode changes, leaves nothing of it behind. */
  takeOver(ranges: ChannelRanges): void {
    const isReplaced = (old: ChannelRanges): boolean =>
      old.some(([start, end]) => ranges.some(([from, to]) => from < end && start < to));
    const replaced = this.#rested.filter(isReplaced);
    for (const [start, end] of replaced.flat())
      this.of(Math.floor(start / UNIVERSE_CHANNELS)).fill(
        0,
        start % UNIVERSE_CHANNELS,
        (start % UNIVERSE_CHANNELS) + end - start,
      );
    this.#rested = this.#rested.filter((old) => !replaced.includes(old));
  }

  of(universe: number): Uint8Array {
    if (!this.#universes.has(universe)) this.#universes.set(universe, new Uint8Array(UNIVERSE_CHANNELS));
    return this.#universes.get(universe) as Uint8Array;
  }

  write(ranges: ChannelRanges, frame: Uint8Array): void {
    for (const [start, end, byte] of ranges)
      this.of(Math.floor(start / UNIVERSE_CHANNELS)).set(
        frame.subarray(byte, byte + end - start),
        start % UNIVERSE_CHANNELS,
      );
  }
}

interface Member {
  ranges: ChannelRanges;
  newest?: Uint8Array;
}

export class MergedOutput {
  readonly output: BridgeOutput;
  readonly #channels: Channels;
  readonly #members = new Map<BridgedStream, Member>();
  readonly #waiting = new Set<BridgedStream>();
  /** The stream that goes out as it is, while no other has to do with its universes. */
  #alone: BridgedStream | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lingering: NodeJS.Timeout | undefined;

  constructor(output: BridgeOutput, channels: Channels) {
    this.output = output;
    this.#channels = channels;
  }

  get streams(): BridgedStream[] {
    return [...this.#members.keys()];
  }

  sharesUniverseWith(stream: BridgedStream): boolean {
    const own = new Set(universeNumbers(this.output.stream));
    return (
      hasUniverses(stream) &&
      receiverOf(stream) === receiverOf(this.output.stream) &&
      universeNumbers(stream).some((universe) => own.has(universe))
    );
  }

  add(stream: BridgedStream): void {
    this.#members.set(stream, { ranges: hasUniverses(stream) ? channelRangesOf(stream) : [] });
    this.#reshape();
  }

  /** Takes over another's streams, once a third has joined the two. */
  absorb(other: MergedOutput): void {
    for (const [stream, member] of other.#members) this.#members.set(stream, member);
    other.#members.clear();
    other.#stopTimers();
    other.output.abandon();
    this.#reshape();
  }

  send(stream: BridgedStream, frame: Uint8Array): void {
    const member = this.#members.get(stream);
    if (!member) return;
    if (this.#waiting.has(stream)) this.#flush();
    if (stream.dark && !member.newest)
      for (const universe of universeNumbers(stream)) this.#channels.withLamps.add(universe);
    if (!member.newest) this.#channels.takeOver(member.ranges);
    member.newest = frame;
    this.#channels.write(member.ranges, frame);
    this.#waiting.add(stream);
    if (this.#waiting.size >= this.#members.size) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), WAIT_MILLISECONDS);
  }

  /** Puts the stream's channels to rest. Returns whether it was the last, in which case the output is to be closed. */
  remove(stream: BridgedStream): boolean {
    const { ranges = [], newest } = this.#members.get(stream) ?? {};
    this.#members.delete(stream);
    this.#waiting.delete(stream);
    if (newest) this.#channels.rest(ranges, darken(stream, Uint8Array.from(newest)));
    if (!this.#alone) this.#flush();
    this.#stopTimers();
    if (this.#members.size > 0) this.#lingering = setTimeout(() => this.#reshape(), LINGER_MILLISECONDS);
    return this.#members.size === 0;
  }

  #reshape(): void {
    const { streams } = this;
    const [first] = streams as [BridgedStream];
    const universes = [
      ...new Set(streams.flatMap((stream) => (hasUniverses(stream) ? universeNumbers(stream) : []))),
    ].toSorted((a, b) => a - b);
    const isAlone = streams.length === 1 && !universes.some((universe) => this.#channels.withLamps.has(universe));
    const [universe = 0] = universes;
    const spans = universes.map((own): Pair => [
      (own - universe) * UNIVERSE_CHANNELS,
      (own - universe + 1) * UNIVERSE_CHANNELS,
    ]);
    // Its channels are put to rest here, so the output has none to darken.
    const merged = {
      ...first,
      universe,
      spans,
      bytes: spans.at(-1)?.[1] ?? 0,
      perUniverse: UNIVERSE_CHANNELS,
      sync: streams.some(({ sync }) => sync),
      dark: [],
    } as const;
    this.#alone = isAlone ? first : undefined;
    this.output.reshape(this.#alone ?? merged);
    this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waiting.clear();
    const members = [...this.#members.values()];
    if (this.#alone) return void (members[0]?.newest && this.output.send(members[0].newest));
    if (members.length > 0 && !members.some(({ newest }) => newest)) return;
    const { bytes, spans, universe } = this.output.stream;
    const frame = new Uint8Array(bytes);
    for (const [start] of spans) frame.set(this.#channels.of(universe + start / UNIVERSE_CHANNELS), start);
    this.output.send(frame);
  }

  #stopTimers(): void {
    for (const timer of [this.#timer, this.#lingering]) clearTimeout(timer);
    this.#timer = this.#lingering = undefined;
  }
}

// The log of `fieldwork play`: each fault with its time, as it comes and goes, and at the end, the average rates.
import { describe, printable } from '../../core/host/terminal';
import { messageOf } from '../../core/patch/refusal';
import type { LinkReport, PlayReport } from '../headless/job';

type LinkSample = LinkReport & { at: number };

export class PlayLog {
  hasRun = false;
  readonly #path: string;
  /** Rates are counted from the first report in which something had been sent. */
  readonly #samples = new Map<string, [first: LinkSample, last: LinkSample]>();
  #faults = new Set<string>();
  #states = new Set<string>();

  constructor(path: string) {
    this.#path = path;
  }

  /** The Swedish locale formats local time as ISO 8601 does. */
  print(line: string): void {
    console.error(`${new Date().toLocaleString('sv')} ${printable(line)}`);
  }

  update({ diagnostics, links, faults: others }: PlayReport): void {
    const faults = new Set([...diagnostics.map((diagnostic) => describe(this.#path, diagnostic)), ...others]);
    const states = new Set(links.filter(({ isWaiting }) => !isWaiting).map(describeLink));
    for (const line of [...faults, ...states]) if (!this.#faults.has(line) && !this.#states.has(line)) this.print(line);
    for (const line of this.#faults) if (!faults.has(line)) this.print(`no longer: ${line}`);
    this.#faults = faults;
    this.#states = states;
    this.hasRun = true;
    for (const link of links.filter(({ frames }) => frames > 0)) {
      const key = `${link.node} ${link.destination}`;
      const now = { ...link, at: performance.now() };
      const [first = now] = this.#samples.get(key) ?? [];
      this.#samples.set(key, [first.frames > now.frames ? now : first, now]);
    }
  }

  interrupted(error: unknown): void {
    this.print(`${messageOf(error).split('\n')[0]} Starting it again.`);
    this.#samples.clear();
    this.#faults.clear();
    this.#states.clear();
  }

  summarise(): void {
    for (const [first, last] of this.#samples.values()) {
      const rate = (what: 'frames' | 'packets'): string =>
        ((1000 * (last[what] - first[what])) / (last.at - first.at)).toFixed(1);
      const line = `${last.node}: ${rate('frames')} frames and ${rate('packets')} packets a second to ${last.destination}; ${last.dropped} dropped`;
      if (last !== first) console.log(printable(line));
    }
  }
}

function describeLink({ node, destination, armed }: LinkReport): string {
  if (armed) return `${node}: sending to ${destination}`;
  const advice = destination.includes('://')
    ? `--arm would send to ${destination}.`
    : 'Name a destination with --send.';
  return `${node}: not sending. ${advice}`;
}

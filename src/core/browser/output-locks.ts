// Which of this browser's pages drives an output. The first to ask does, until another is told to take over.
import type { Notice } from '../node/devices';
import { localSettings } from './settings';

/** A page that is being reloaded lets go a moment after the next has asked. */
const TRIES = 4;
const RETRY_MILLISECONDS = 250;
const DRIVER = 'driver/';

interface Entry {
  state: 'asking' | 'held' | 'taken';
  /** Each is called when the state changes. */
  users: Set<() => void>;
  unlock?(): void;
}

export class OutputLocks {
  readonly #entries = new Map<string, Entry>();
  readonly #name: (() => string) | undefined;

  /** `name` tells other pages which one this is. Without it, or without Web Locks, every claim holds at once. */
  constructor(name?: () => string) {
    this.#name = globalThis.navigator?.locks && name;
  }

  holds(output: string): boolean {
    return this.#entries.get(output)?.state === 'held';
  }

  /** The page that got it instead, if one did. */
  rival(output: string): string | undefined {
    if (this.#entries.get(output)?.state !== 'taken') return undefined;
    return localSettings.read<string>(DRIVER + output) ?? 'another tab';
  }

  /** What to tell the user while another page has it. */
  notice(output: string, destination: string): Notice | undefined {
    const rival = this.rival(output);
    if (rival === undefined) return undefined;
    const action = { label: 'Take over', run: () => this.take(output) };
    return { severity: 'warning', message: `Not sending to ${destination}: ${rival} took it.`, action };
  }

  want(output: string, changed: () => void): void {
    const known = this.#entries.get(output);
    const entry: Entry = known ?? { state: this.#name ? 'asking' : 'held', users: new Set() };
    entry.users.add(changed);
    this.#entries.set(output, entry);
    if (!known && this.#name) this.#ask(output, entry, { ifAvailable: true }, TRIES);
  }

  /** An output that is dropped and wanted again at once, as new wiring does, stays this page's. */
  drop(output: string, changed: () => void): void {
    const entry = this.#entries.get(output);
    if (!entry?.users.delete(changed)) return;
    queueMicrotask(() => {
      if (entry.users.size > 0 || this.#entries.get(output) !== entry) return;
      this.#entries.delete(output);
      entry.unlock?.();
    });
  }

  take(output: string): void {
    const entry = this.#entries.get(output);
    if (entry && entry.state !== 'held') this.#ask(output, entry, { steal: true }, 1);
  }

  /** For a page that is closing. */
  close(): void {
    for (const entry of this.#entries.values()) entry.unlock?.();
    this.#entries.clear();
  }

  #ask(output: string, entry: Entry, options: LockOptions, tries: number): void {
    let unlock: Entry['unlock'];
    const become = (state: Entry['state']): void => {
      entry.state = state;
      for (const changed of entry.users) changed();
    };
    const use = (lock: Lock | null): Promise<void> | void => {
      if (this.#entries.get(output) !== entry) return undefined;
      if (lock) {
        return new Promise((resolve) => {
          entry.unlock = unlock = resolve;
          localSettings.write(DRIVER + output, this.#name?.());
          become('held');
        });
      }
      if (entry.state !== 'asking') return undefined;
      if (tries === 1) return become('taken');
      return void setTimeout(() => this.#ask(output, entry, options, tries - 1), RETRY_MILLISECONDS);
    };
    // It rejects when the lock is stolen, which this page's own later request may have done, or if locks are forbidden.
    navigator.locks.request(`fieldwork-output-${output}`, options, use).catch(() => {
      if (!unlock) become('held');
      else if (entry.unlock === unlock) become('taken');
    });
  }
}

// Which of this browser's pages drives an output. The first to ask does, until another is told to take over.
import type { Notice } from '../node/devices';
import { newId } from '../storage/stores';
import { localSettings } from './settings';

/** A lock is tried several times, since a page that is reloaded releases it just after its successor asks. */
const TRIES = 4;
const RETRY_MILLISECONDS = 250;
/** The prefix of the local settings that name the page which holds each lock. */
const HOLDER_PREFIX = 'driver/';
const BROWSER_SETTING = 'browser-id';

/** What to tell the user while another tab, browser or program drives a destination. */
export function takenNotice(destination: string, rival: string, takeOver: () => void): Notice {
  const action = { label: 'Take over', run: takeOver };
  return { severity: 'warning', message: `Not sending to ${destination}: ${rival} took it.`, action };
}

interface Entry {
  /** `taken` means that another page holds the lock. */
  state: 'asking' | 'held' | 'taken';
  /** Called when the state changes. The lock is released once none is left. */
  listeners: Set<() => void>;
  /** This page has asked to take the lock, perhaps from an earlier request of its own. */
  isTaking?: boolean;
  unlock?(): void;
}

export class OutputLocks {
  readonly #entries = new Map<string, Entry>();
  readonly #pageName: (() => string) | undefined;
  #browserId: string | undefined;

  /** `name` describes this page to other pages. Without it, or without Web Locks, every lock is held at once. */
  constructor(name?: () => string) {
    this.#pageName = globalThis.navigator?.locks && name;
  }

  /** The same in all pages that share these locks. The bridge lets only one browser drive an output. */
  browserId(): string | undefined {
    if (!this.#pageName) return undefined;
    this.#browserId = localSettings.read(BROWSER_SETTING) ?? this.#browserId ?? newId();
    localSettings.write(BROWSER_SETTING, this.#browserId);
    return this.#browserId;
  }

  holds(output: string): boolean {
    return this.#entries.get(output)?.state === 'held';
  }

  /** The name of the other page that holds the output's lock, if one does. */
  otherHolder(output: string): string | undefined {
    if (this.#entries.get(output)?.state !== 'taken') return undefined;
    return localSettings.read<string>(HOLDER_PREFIX + output) ?? 'another tab';
  }

  /** What to tell the user while another page holds the lock. */
  notice(output: string, destination: string): Notice | undefined {
    const rival = this.otherHolder(output);
    return rival === undefined ? undefined : takenNotice(destination, rival, () => this.take(output));
  }

  request(output: string, onChange: () => void): void {
    const existing = this.#entries.get(output);
    const entry: Entry = existing ?? { state: this.#pageName ? 'asking' : 'held', listeners: new Set() };
    entry.listeners.add(onChange);
    this.#entries.set(output, entry);
    if (!existing && this.#pageName) this.#request(output, entry, { ifAvailable: true }, TRIES);
  }

  /** Undoes `request`. The lock is released in a microtask, so an output that is wanted again at once keeps it. */
  release(output: string, onChange: () => void): void {
    const entry = this.#entries.get(output);
    if (!entry?.listeners.delete(onChange)) return;
    queueMicrotask(() => {
      if (entry.listeners.size > 0 || this.#entries.get(output) !== entry) return;
      this.#entries.delete(output);
      entry.unlock?.();
    });
  }

  take(output: string): void {
    const entry = this.#entries.get(output);
    if (!entry || entry.state === 'held' || entry.isTaking) return;
    entry.isTaking = true;
    this.#request(output, entry, { steal: true }, 1);
  }

  /** For a page that is closing. */
  close(): void {
    for (const entry of this.#entries.values()) entry.unlock?.();
    this.#entries.clear();
  }

  #request(output: string, entry: Entry, options: LockOptions, tries: number): void {
    let unlock: Entry['unlock'];
    const setState = (state: Entry['state']): void => {
      if (options.steal) entry.isTaking = false;
      if (entry.state === state) return;
      entry.state = state;
      for (const onChange of entry.listeners) onChange();
    };
    const onLock = (lock: Lock | null): Promise<void> | void => {
      if (this.#entries.get(output) !== entry) return undefined;
      if (lock) {
        return new Promise((resolve) => {
          entry.unlock = unlock = resolve;
          localSettings.write(HOLDER_PREFIX + output, this.#pageName?.());
          setState('held');
        });
      }
      if (entry.state !== 'asking') return undefined;
      if (tries === 1) return setState('taken');
      return void setTimeout(() => this.#request(output, entry, options, tries - 1), RETRY_MILLISECONDS);
    };
    // The request rejects if locks are forbidden, or when the lock is stolen, perhaps by a later request of this page.
    navigator.locks.request(`fieldwork-output-${output}`, options, onLock).catch(() => {
      if (!unlock) setState('held');
      else if (entry.unlock === unlock && !entry.isTaking) setState('taken');
    });
  }
}

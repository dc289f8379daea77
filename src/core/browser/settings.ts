// Settings that belong to this machine or this tab. Losing one costs only a click, so storage errors are ignored.

const PREFIX = 'fieldwork/';

class SettingsStore {
  readonly #storage: () => Storage;

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  read<T>(key: string): T | undefined {
    return this.#try((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? 'null') ?? undefined);
  }

  /** `undefined` removes the setting. */
  write(key: string, value: unknown): void {
    this.#try((storage) =>
      value === undefined ? storage.removeItem(PREFIX + key) : storage.setItem(PREFIX + key, JSON.stringify(value)),
    );
  }

  /** Calls the listener with the key of each setting that another page changes. */
  onChange(listener: (key: string) => void): void {
    addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
  }

  keys(prefix: string): string[] {
    const all = this.#try(Object.keys) ?? [];
    return all.filter((key) => key.startsWith(PREFIX + prefix)).map((key) => key.slice(PREFIX.length));
  }

  #try<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(this.#storage());
    } catch {
      return undefined;
    }
  }
}

export const localSettings = new SettingsStore(() => localStorage);
export const tabSettings = new SettingsStore(() => sessionStorage);

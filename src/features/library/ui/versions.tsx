// The open patch's versions: name one, see what has changed since another, and go back to it.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { canonical } from '../../../core/patch/write';
import { acceptStored } from '../../../core/storage/library';
import type { StoredVersion } from '../../../core/storage/versions';
import { positionBelow, closeSheet, say, showMenu, sayFailure } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { Changes } from './changes';
import { formatDateTime } from './entries';

export function VersionList({ session }: { session: Session }): VNode {
  const all = useSignal<StoredVersion[] | undefined>(undefined);
  const selectedKey = useSignal('');
  const name = useSignal('');
  const { versions } = session.library;
  const { id } = session.bookmark.value;
  const read = async (): Promise<void> => void (all.value = (await versions.list(id).catch(sayFailure)) ?? []);
  useEffect(() => void read(), [id]);

  const saveVersion = (event: Event): void => {
    event.preventDefault();
    const version = { patch: session.onScreen(), savedAt: Date.now(), name: name.value.trim() };
    session.adopt();
    versions.keep(id, version).then(() => ((name.value = selectedKey.value = ''), read()), sayFailure);
  };
  const selected = all.value?.find(({ key }) => key === selectedKey.value) ?? all.value?.[0];
  const patch = selected && acceptStored(selected, session.format);
  const restore = (): void => {
    const before = session.patch.value;
    if (!session.restore(patch as Patch)) return;
    closeSheet();
    if (canonical(before) === canonical(session.patch.value))
      say('info', 'The patch is already as it was in that version.');
    else say('info', 'Restored. What you had before is among the versions, and Undo brings it back.');
  };
  const confirmDelete = (event: Event): void => {
    const run = (): void =>
      void versions
        .remove(selected as StoredVersion)
        .then(() => Promise.all([read(), session.library.sweep()]), sayFailure);
    showMenu(positionBelow(event), { items: [{ label: 'Delete this version for good', run }] });
  };
  return (
    <div class="body split">
      <section aria-label="Versions">
        <form onSubmit={saveVersion}>
          <input
            aria-label="Name this version"
            placeholder="Name this version"
            maxLength={200}
            value={name.value}
            onInput={({ currentTarget }) => (name.value = currentTarget.value)}
          />
          <button disabled={!name.value.trim()}>Keep</button>
        </form>
        {all.value?.map((version) => (
          <button
            key={version.key}
            class="quiet version"
            aria-pressed={version === selected}
            onClick={() => (selectedKey.value = version.key)}
          >
            {version.name ? <strong class="grow">{version.name}</strong> : <span class="grow">Automatic</span>}
            <small>{formatDateTime(version.savedAt)}</small>
          </button>
        ))}
      </section>
      <section aria-label="Since that version" tabIndex={0}>
        {patch && (
          <header>
            <h3 class="grow">From that version to now</h3>
            <button class="quiet" aria-haspopup="menu" onClick={confirmDelete}>
              Delete
            </button>
            <button class="lit" disabled={patch instanceof Refusal} onClick={restore}>
              Restore
            </button>
          </header>
        )}
        {patch instanceof Refusal ? (
          <p class="nothing">{patch.message}</p>
        ) : patch ? (
          <Changes from={patch} to={session.patch.value} session={session} />
        ) : (
          all.value && (
            <p class="nothing">A version is kept when you start editing, and every five minutes as you go on.</p>
          )
        )}
      </section>
    </div>
  );
}

// The foot of the gallery: how safe the library is in this browser, and whether Fieldwork can do without the network.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { keepForOffline, offlineState, type OfflineState } from '../../../core/browser/offline';
import type { Download } from '../../../core/node/definition';
import { megabytes } from '../../../core/patch/limits';
import { storageState } from '../../../core/storage/stores';
import { say } from '../../../editor/overlays';
import { WEEK_WARNING, clearsAfterAWeek } from './backup-reminder';

const POLL_MILLISECONDS = 1000;
const DOWNLOAD_NAMES: Record<Download, string> = {
  physics: 'physics',
  bodies: 'body tracking',
  hands: 'hand tracking',
};

export function StorageStatus({ failing }: { failing: boolean }): VNode {
  const storage = useSignal<Awaited<ReturnType<typeof storageState>>>(undefined);
  const offline = useSignal<OfflineState | undefined>(undefined);
  const fetching = useSignal(false);
  const poll = async (): Promise<void> => {
    storage.value = await storageState();
    offline.value = await offlineState();
  };
  useEffect(() => {
    void poll();
    const timer = setInterval(poll, POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  const download = async (): Promise<void> => {
    fetching.value = true;
    for (const name of offline.value?.missing ?? [])
      if (!(await keepForOffline(name)))
        say('error', `The files for ${DOWNLOAD_NAMES[name]} could not be kept. Check the connection.`);
    await poll();
    fetching.value = false;
  };

  const { persistent, usedBytes } = storage.value ?? {};
  const { starts, missing = [], missingBytes = 0 } = offline.value ?? {};
  const persistence = persistent ? 'which has promised to keep it.' : 'which may clear it if the disk runs low.';
  const sentences = failing
    ? ['This browser is not storing your work. Export it to be safe.']
    : [
        clearsAfterAWeek()
          ? `${WEEK_WARNING} Export the library to keep them.`
          : usedBytes !== undefined && `${megabytes(usedBytes)} in this browser, ${persistence}`,
        missing.length > 0 &&
          `The network is still needed for ${new Intl.ListFormat('en-GB').format(missing.map((name) => DOWNLOAD_NAMES[name]))} (${megabytes(missingBytes)}).`,
        missing.length === 0 && starts && 'Ready to start offline.',
      ];
  return (
    <>
      <small>{sentences.filter(Boolean).join(' ')}</small>
      {!failing && missing.length > 0 && (
        <button disabled={fetching.value} onClick={() => void download()}>
          Keep offline
        </button>
      )}
    </>
  );
}

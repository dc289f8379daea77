// The foot of the gallery: how safe the library is in this browser, and whether Fieldwork can do without the network.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { keepPhysics, offlineState, type OfflineState } from '../../../core/browser/offline';
import { megabytes } from '../../../core/patch/limits';
import { storageState } from '../../../core/storage/stores';
import { say } from '../../../editor/overlays';
import { WEEK_WARNING, clearsAfterAWeek } from './backup-reminder';

const POLL_MILLISECONDS = 1000;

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
  const downloadPhysics = async (): Promise<void> => {
    fetching.value = true;
    if (!(await keepPhysics())) say('error', 'The physics engine could not be fetched. Check the connection.');
    await poll();
    fetching.value = false;
  };

  const { persistent, usedBytes } = storage.value ?? {};
  const { starts, physicsBytes = 0 } = offline.value ?? {};
  const persistence = persistent ? 'which has promised to keep it.' : 'which may clear it if the disk runs low.';
  const sentences = failing
    ? ['This browser is not storing your work. Export it to be safe.']
    : [
        clearsAfterAWeek()
          ? `${WEEK_WARNING} Export the library to keep them.`
          : usedBytes !== undefined && `${megabytes(usedBytes)} in this browser, ${persistence}`,
        physicsBytes > 0 && `Physics (${megabytes(physicsBytes)}) still needs the network.`,
        physicsBytes === 0 && starts && 'Ready to start offline.',
      ];
  return (
    <>
      <small>{sentences.filter(Boolean).join(' ')}</small>
      {!failing && physicsBytes > 0 && (
        <button disabled={fetching.value} onClick={() => void downloadPhysics()}>
          Keep offline
        </button>
      )}
    </>
  );
}

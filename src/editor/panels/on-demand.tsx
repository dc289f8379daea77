// A part of the editor whose code is fetched when it is first shown.
import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { say } from '../overlays';

export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  const startLoading = (): void =>
    void load().then(
      (Part) => (loaded.value = Part),
      () => say('error', 'That part of Fieldwork could not be fetched. Check the connection, and reload.'),
    );
  return (props) => {
    useEffect(() => void (loaded.peek() ?? startLoading()), []);
    return loaded.value ? <loaded.value {...props} /> : null;
  };
}

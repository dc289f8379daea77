// The artist's own code in the editor: its box in the inspector, and shaders that are dropped or pasted.
import type { Gesture } from '../../../core/patch/history';
import type { EditorFeature } from '../../../editor/feature';
import { CodeBox } from './code-box';

export function codeUi(): EditorFeature {
  return {
    control({ port, address, label, value, retype, fault, locked = false }) {
      if (port.kind !== 'text' || !port.code) return undefined;
      const change = (text: string, gesture: Gesture, base: string): void => retype(base, text, gesture);
      return (
        <CodeBox
          key={address}
          {...{ label, fault, locked, change }}
          oneLine={port.code === 'line'}
          value={value as string}
        />
      );
    },
  };
}

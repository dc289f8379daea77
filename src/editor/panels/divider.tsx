// The line between the graph and the picture, which shares out the window's width.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { localSettings } from '../../core/browser/settings';
import { clamp } from '../../core/node/values';

const NOTE = 'side';
const LEAST = 22;
const USUAL = 42;
const MOST = 80;

/** The width of the picture's column, in hundredths of the window. */
export const sideShare = signal(clamp(Number(localSettings.read(NOTE)) || USUAL, LEAST, MOST));

function share(value: number): void {
  sideShare.value = clamp(value, LEAST, MOST);
  localSettings.write(NOTE, sideShare.value);
}

export function Divider(): VNode {
  return (
    <div
      class="divider"
      role="separator"
      tabIndex={0}
      aria-label="Width of the picture"
      aria-orientation="vertical"
      aria-valuenow={Math.round(sideShare.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && share(100 - (100 * event.clientX) / innerWidth)
      }
      onDblClick={() => share(USUAL)}
      onKeyDown={({ key }) => share(sideShare.value + ({ ArrowLeft: 2, ArrowRight: -2 }[key] ?? 0))}
    />
  );
}

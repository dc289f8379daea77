// The line between the graph and the picture, which shares out the window's width.
import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { localSettings } from '../../core/browser/settings';
import { clamp } from '../../core/node/values';

const SETTING_KEY = 'side';
const MIN_PERCENT = 22;
const DEFAULT_PERCENT = 42;
const MAX_PERCENT = 80;

/** The width of the picture's column, as a percentage of the window's. */
export const sideWidthPercent = signal(
  clamp(Number(localSettings.read(SETTING_KEY)) || DEFAULT_PERCENT, MIN_PERCENT, MAX_PERCENT),
);

function setSideWidth(value: number): void {
  sideWidthPercent.value = clamp(value, MIN_PERCENT, MAX_PERCENT);
  localSettings.write(SETTING_KEY, sideWidthPercent.value);
}

export function Divider(): VNode {
  return (
    <div
      class="divider"
      role="separator"
      tabIndex={0}
      aria-label="Width of the picture"
      aria-orientation="vertical"
      aria-valuenow={Math.round(sideWidthPercent.value)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && setSideWidth(100 - (100 * event.clientX) / innerWidth)
      }
      onDblClick={() => setSideWidth(DEFAULT_PERCENT)}
      onKeyDown={({ key }) => setSideWidth(sideWidthPercent.value + ({ ArrowLeft: 2, ArrowRight: -2 }[key] ?? 0))}
    />
  );
}

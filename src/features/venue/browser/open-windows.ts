// Opens the displays' windows. Where the browser lists its screens, each is put on its own, and that is remembered.
import { fillScreen } from '../../../core/browser/full-screen';
import { localSettings } from '../../../core/browser/settings';
import { counted } from '../../../core/node/names';
import { Refusal } from '../../../core/patch/refusal';
import type { Pair } from '../../../core/patch/schema';
import { boundsOf } from '../geometry/polygon';
import type { Venue } from '../venue';
import { OUTPUT_WINDOW_EVENT, type OutputWindows } from './output-windows';

/** One of the machine's screens, as the browser describes it. It is called a monitor here, to tell it from a patch's. */
export interface SystemMonitor {
  label: string;
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Monitors {
  screens: readonly SystemMonitor[];
  currentScreen: SystemMonitor;
}

/** By window. It belongs to the machine, whatever the venue, since a projector stays on its socket. */
const CHOSEN_KEY = 'monitors';

/** The first call asks for permission. */
export async function listMonitors(): Promise<Monitors | undefined> {
  const { getScreenDetails } = window as { getScreenDetails?(): Promise<Monitors> };
  return (screen as { isExtended?: boolean }).isExtended
    ? getScreenDetails?.call(window).catch(() => undefined)
    : undefined;
}

export function rememberedMonitors(): (SystemMonitor | null | undefined)[] {
  const stored = localSettings.read<unknown>(CHOSEN_KEY);
  return Array.isArray(stored) ? stored : [];
}

export function isSameMonitor(a: SystemMonitor, b: SystemMonitor | null | undefined): boolean {
  return a.label === b?.label && a.left === b.left && a.top === b.top;
}

/** Gives a window a monitor. A window that had it takes the other's in exchange. */
export function rememberMonitor(index: number, { label, left, top, width, height }: SystemMonitor): void {
  const monitor = { label, left, top, width, height };
  const before = rememberedMonitors();
  const chosen = before.map((other) => (isSameMonitor(monitor, other) ? before[index] : other));
  chosen[index] = monitor;
  localSettings.write(CHOSEN_KEY, chosen);
}

/** A display gets the monitor that it had, even if that has moved, or else the leftmost that is free. */
export function assignMonitors(
  count: number,
  { screens, currentScreen }: Monitors,
  remembered: ReturnType<typeof rememberedMonitors>,
): (SystemMonitor | undefined)[] {
  const assigned = Array.from<SystemMonitor | undefined>({ length: count });
  const free = (): SystemMonitor[] =>
    screens.filter((each) => !assigned.includes(each)).toSorted((a, b) => a.left - b.left || a.top - b.top);
  const rules: ((monitor: SystemMonitor, index: number) => boolean)[] = [
    (monitor, index) => isSameMonitor(monitor, remembered[index]),
    (monitor, index) => monitor !== currentScreen && monitor.label === remembered[index]?.label,
    (monitor) => monitor !== currentScreen,
  ];
  for (const rule of rules)
    for (const index of assigned.keys()) assigned[index] ??= free().find((monitor) => rule(monitor, index));
  return assigned;
}

export function moveToMonitor(
  view: Window,
  { left, top, width, height }: Omit<SystemMonitor, 'label'>,
  fills = true,
): void {
  const move = (): void => {
    // A browser keeps a window within one monitor, so it has to be small enough for both the old and the new.
    view.resizeTo(Math.min(width, view.outerWidth), Math.min(height, view.outerHeight));
    view.moveTo(left, top);
    view.resizeTo(width, height);
    // This needs a click in that window, unless the browser allows this site automatic full screen.
    if (fills) fillScreen(view.document.documentElement);
  };
  if (view.document.fullscreenElement) void view.document.exitFullscreen().then(move);
  else move();
}

/** Resolves once a new window's page has announced itself, or the window has been closed. */
async function loaded(windows: OutputWindows, index: number, view: Window): Promise<void> {
  while (!view.closed && windows.get(index) !== view) await new Promise((resolve) => setTimeout(resolve, 50));
}

/** Opens the windows that are missing, from the display at `first` on. Call this inside a click. */
export async function openWindows(windows: OutputWindows, venue: Venue, first = 0): Promise<void> {
  const isShared = venue.windows !== 'separate';
  const indices = venue.displays.map(({ window }) => window - 1);
  const missing = (isShared ? [0] : indices).slice(first).filter((index) => !windows.get(index));
  const opened = missing.map((index) => {
    const offset = 40 * (index + 1);
    return {
      index,
      view: open(
        `output.html#${index + 1}`,
        `${OUTPUT_WINDOW_EVENT}-${index}`,
        `popup,width=960,height=540,left=${offset},top=${offset}`,
      ),
    };
  });
  const monitors = await listMonitors();
  const remembered = rememberedMonitors();
  const assigned = monitors
    ? assignMonitors(
        indices.length,
        monitors,
        indices.map((index) => remembered[index]),
      )
    : [];
  for (const [at, monitor] of assigned.entries())
    if (monitor && at >= first) rememberMonitor(indices[at] as number, monitor);
  for (const { index, view } of opened) {
    const own = (isShared ? assigned : [assigned[indices.indexOf(index)]]).flatMap((monitor) => monitor ?? []);
    if (!view || own.length === 0) continue;
    await loaded(windows, index, view);
    const [left, top, right, bottom] = boundsOf(
      own.flatMap((each): Pair[] => [
        [each.left, each.top],
        [each.left + each.width, each.top + each.height],
      ]),
    );
    // Full screen covers one monitor only.
    moveToMonitor(view, { left, top, width: right - left, height: bottom - top }, own.length === 1);
  }
  const blocked = opened.filter(({ view }) => !view).length;
  if (blocked > 0)
    throw new Refusal(
      `The browser blocked ${counted(blocked, 'output window')}. Allow pop-ups for this site, or press again.`,
    );
}

/**
 * For the player, which is itself the first display, unless that has a monitor other than the one that the page is on.
 */
export async function openOtherWindows(windows: OutputWindows, venue: Venue): Promise<void> {
  const own = rememberedMonitors()[(venue.displays[0]?.window ?? 1) - 1];
  const monitors = own && (await listMonitors());
  const isElsewhere = monitors?.screens.some((each) => each !== monitors.currentScreen && isSameMonitor(each, own));
  await openWindows(windows, venue, isElsewhere ? 0 : 1);
}

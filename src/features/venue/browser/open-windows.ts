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
export interface Monitor {
  label: string;
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Monitors {
  screens: readonly Monitor[];
  currentScreen: Monitor;
}

/** By display. It belongs to the machine, whatever the venue, since a projector stays on its socket. */
const CHOSEN_KEY = 'monitors';

/** The first call asks for permission. */
export async function listMonitors(): Promise<Monitors | undefined> {
  const { getScreenDetails } = window as { getScreenDetails?(): Promise<Monitors> };
  return (screen as { isExtended?: boolean }).isExtended
    ? getScreenDetails?.call(window).catch(() => undefined)
    : undefined;
}

export function rememberedMonitors(): (Monitor | null | undefined)[] {
  const stored = localSettings.read<unknown>(CHOSEN_KEY);
  return Array.isArray(stored) ? stored : [];
}

export function isSameMonitor(a: Monitor, b: Monitor | null | undefined): boolean {
  return a.label === b?.label && a.left === b.left && a.top === b.top;
}

/** Gives a display a monitor. A display that had it takes the other's in exchange. */
export function rememberMonitor(index: number, { label, left, top, width, height }: Monitor): void {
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
): (Monitor | undefined)[] {
  const assigned = Array.from<Monitor | undefined>({ length: count });
  const free = (): Monitor[] =>
    screens.filter((each) => !assigned.includes(each)).toSorted((a, b) => a.left - b.left || a.top - b.top);
  const rules: ((monitor: Monitor, index: number) => boolean)[] = [
    (monitor, index) => isSameMonitor(monitor, remembered[index]),
    (monitor, index) => monitor !== currentScreen && monitor.label === remembered[index]?.label,
    (monitor) => monitor !== currentScreen,
  ];
  for (const rule of rules)
    for (const index of assigned.keys()) assigned[index] ??= free().find((monitor) => rule(monitor, index));
  return assigned;
}

export function moveToMonitor(view: Window, { left, top, width, height }: Omit<Monitor, 'label'>, fills = true): void {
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

/** Opens the windows that are missing, from the display `first` on. Call this inside a click. */
export async function openWindows(windows: OutputWindows, venue: Venue, first = 0): Promise<void> {
  const isShared = venue.windows !== 'separate';
  const count = isShared ? 1 : venue.displays.length;
  const missing = Array.from({ length: count }, (_, index) => index).filter(
    (index) => index >= first && !windows.get(index),
  );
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
  const assigned = monitors ? assignMonitors(venue.displays.length, monitors, rememberedMonitors()) : [];
  for (const [index, monitor] of assigned.entries()) if (monitor && index >= first) rememberMonitor(index, monitor);
  for (const { index, view } of opened) {
    const own = (isShared ? assigned : [assigned[index]]).flatMap((monitor) => monitor ?? []);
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
  const [own] = rememberedMonitors();
  const monitors = own && (await listMonitors());
  const isElsewhere = monitors?.screens.some((each) => each !== monitors.currentScreen && isSameMonitor(each, own));
  await openWindows(windows, venue, isElsewhere ? 0 : 1);
}

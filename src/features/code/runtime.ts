// The date and time of day, for imported shaders.
import type { RuntimeContext, RuntimeFeature } from '../../core/browser/feature';
import type { CodeDevices } from './devices';

/** An exact run starts at the first midnight of this year, whenever and wherever it is made. */
const EXACT_YEAR = 2025;
const DAY_SECONDS = 86_400;

export function startCode({ exact, show }: RuntimeContext): RuntimeFeature<CodeDevices> {
  return { devices: { date: exact ? () => exactDate(show.scheduler.seconds) : localDate } };
}

function localDate(): number[] {
  const now = new Date();
  const seconds = 3600 * now.getHours() + 60 * now.getMinutes() + now.getSeconds() + now.getMilliseconds() / 1000;
  return [now.getFullYear(), now.getMonth() + 1, now.getDate(), seconds];
}

function exactDate(seconds: number): number[] {
  const days = Math.floor(seconds / DAY_SECONDS);
  const date = new Date(Date.UTC(EXACT_YEAR, 0, 1 + days));
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate(), seconds - days * DAY_SECONDS];
}

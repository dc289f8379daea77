// Times as people read and type them.
import { parseNumber } from '../../core/node/params';
import { LONGEST_SECONDS } from './sections';

/** As 1:05.25, with hours only if there are some. */
export function formatTime(seconds: number, decimals = 2): string {
  const total = Number(Math.abs(seconds).toFixed(decimals));
  const minutes = Math.floor(total / 60);
  const rest = (total - 60 * minutes).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, '0');
  const larger = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return `${seconds < 0 && total > 0 ? '−' : ''}${larger}:${rest}`;
}

/** Reads 90, 90 s, 1:30 or 1:02:30.5. */
export function parseTime(text: string): number | undefined {
  const parts = text
    .trim()
    .replace(/\s*s$/i, '')
    .split(':')
    .map((part) => parseNumber(part) ?? NaN);
  const seconds = parts.reduce((sum, part) => 60 * sum + part);
  return parts.length <= 3 && parts.every((part) => part >= 0) && !text.includes('-') && seconds <= LONGEST_SECONDS
    ? seconds
    : undefined;
}

// How types, parameters and numbers are written for people.
import { counted, titleOf } from '../core/node/names';
import { formatColour, type Colour, type Value } from '../core/node/values';

export function familyOf(type: string): string {
  return type.split('/')[0] ?? '';
}

export function labelOf(name: string, port: { title?: string } | undefined): string {
  return port?.title ?? titleOf(name);
}

export function formatValue(value: Value | undefined): string {
  const short = (number: number): string => formatNumber(Number(number.toFixed(3)));
  if (typeof value === 'number') return short(value);
  if (typeof value === 'object' && 'slots' in value) return `${value.count} LEDs`;
  if (typeof value === 'object' && 'totals' in value) return counted(value.totals.triangles, 'triangle');
  if (typeof value === 'object')
    return value.length === 4 ? formatColour(value as Colour) : value.map(short).join(', ');
  return typeof value === 'boolean' ? (value ? 'on' : 'off') : '';
}

export function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
}

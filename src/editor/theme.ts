// The colours and shapes that the canvas and the panels share. The panels' own are in styles/base.css.
import type { Notice } from '../core/node/devices';
import type { WireKind } from '../core/node/values';

export const FONT = '"Inter Variable", system-ui, sans-serif';

export const COLOURS = {
  ground: '#0d0e11',
  grid: '#23262d',
  card: '#1a1d23',
  note: '#14161a',
  line: '#30343d',
  raised: '#2c3039',
  level: '#2d3442',
  text: '#e4e6eb',
  soft: '#a3a9b5',
  faint: '#7d8492',
} as const;

export const SEVERITY_INK: Record<Notice['severity'], string> = {
  info: COLOURS.soft,
  warning: '#f0c674',
  error: '#ff8a80',
};

const PASS_COLOURS = [
  '#7db9ff',
  '#ff9d76',
  '#7fdca8',
  '#e79cf0',
  '#e6d36b',
  '#6fdbe0',
  '#f291a5',
  '#b3a4ff',
  '#b9dc78',
];

export function passColour(index: number): string {
  return PASS_COLOURS[index % PASS_COLOURS.length] ?? COLOURS.soft;
}

interface SocketStyle {
  colour: string;
  /** An SVG path around the origin, about 10 across. */
  path: string;
}

const VALUE_SOCKET: SocketStyle = { colour: '#e6bb6b', path: 'M0-5 5 0 0 5-5 0Z' };

const SOCKETS: Record<WireKind | 'unknown', SocketStyle> = {
  field: { colour: '#7db9ff', path: 'M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0Z' },
  points: { colour: '#7fdca8', path: 'M0-5 4.4-2.5V2.5L0 5-4.4 2.5V-2.5Z' },
  rule: { colour: '#c2a0ff', path: 'M-4.5-4H1.5L5 0 1.5 4H-4.5L-2 0Z' },
  layout: { colour: '#ff9d76', path: 'M-4-4h8v8h-8Z' },
  scene: { colour: '#6fdbe0', path: 'M0-5 5 4H-5Z' },
  number: VALUE_SOCKET,
  boolean: VALUE_SOCKET,
  vector: VALUE_SOCKET,
  colour: VALUE_SOCKET,
  event: { colour: '#f291b7', path: 'M-3.5-5 5 0-3.5 5Z' },
  any: { colour: COLOURS.soft, path: 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0Z' },
  unknown: { colour: SEVERITY_INK.error, path: 'M-4-4 0-2 4-4 2 0 4 4 0 2-4 4-2 0Z' },
};

export function socketStyle(kind: WireKind | undefined): SocketStyle {
  return SOCKETS[kind ?? 'unknown'];
}

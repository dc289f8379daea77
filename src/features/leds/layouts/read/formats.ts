// The formats of layout files, by the names that messages use.

export const FORMAT_NAMES = {
  csv: 'table',
  pixelblaze: 'Pixelblaze map',
  opc: 'OPC layout',
  wled: 'WLED ledmap',
  xlights: 'xLights',
  grid: 'grid of indices',
  placement: 'circuit board',
  keyed: 'points by index',
  screenmap: 'FastLED ScreenMap',
  obj: 'OBJ',
  ply: 'PLY',
};

export type Format = keyof typeof FORMAT_NAMES;

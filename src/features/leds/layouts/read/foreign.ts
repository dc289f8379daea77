// Files of other LED programs that are known by name, each with what to export instead.

interface ForeignFile {
  noun: string;
  advice: string;
  matches(text: string): boolean;
}

export const FOREIGN_FILES: readonly ForeignFile[] = [
  {
    noun: 'a Chromatik (LX) fixture or model',
    advice:
      'It holds instructions and no positions. Export its points as a CSV of x, y, z, or rebuild it from layout nodes.',
    matches: (text) =>
      /^\s*[{/]/.test(text) &&
      /heronarts\.lx|"?(components|strips|arcs|children)"?\s*:\s*\[/.test(text) &&
      /heronarts\.lx|\b(label|numPoints|coords|fixtureType)"?\s*:/.test(text),
  },
  {
    noun: 'a MadMapper fixture list',
    advice:
      'It holds places in MadMapper’s picture. Save a CSV with a row of x, y for each LED, or rebuild it from Strip and Matrix nodes.',
    matches: (text) => /Fixture Definition Name|<LEDFixtureLibrary/i.test(text.slice(0, 4096)),
  },
  {
    noun: 'a Resolume output or fixture preset',
    advice:
      'It holds slices and no LED positions. Save a CSV with a row of x, y for each LED, or rebuild it from Strip and Matrix nodes.',
    matches: (text) => /<(XmlState|ScreenSetup|LuxFixture)\b/.test(text.slice(0, 4096)),
  },
  {
    noun: 'WLED’s gap file',
    advice:
      'It says which cells of a matrix are lit, but not its width or wiring. Use a ledmap.json with a "width" instead.',
    matches: (text) =>
      /^\s*\[(\s*-?[01]\s*,){3}/.test(text.slice(0, 4096)) && !/[^-01,\s]|[01]{2}/.test(text.trim().slice(1, -1)),
  },
];

import { codePort, defineCodeNode } from '../../src/features/code/define';
import { readToy } from '../../src/features/code/shadertoy/node';
import { TAB_TITLES, type ToyTab } from '../../src/features/code/shadertoy/tabs';

const START = `// Paste each tab of a Shadertoy into the tab of the same name, or drop its files on the canvas.
void mainImage(out vec4 colour, vec2 pixel) {
  vec2 p = (2.0 * pixel - iResolution.xy) / iResolution.y;
  colour = vec4(0.5 + 0.5 * sin(6.0 * length(p) - iTime + vec3(0.0, 0.8, 1.6)), 1.0);
}
`;

const TABS = ['code', 'common', 'bufferA', 'bufferB', 'bufferC', 'bufferD', 'cubeA'] as const;

export default defineCodeNode({
  doc: 'Runs a whole Shadertoy: its Common tab, buffers, cube map and keyboard.',
  aliases: ['shader', 'mainImage', 'multipass', 'buffer'],
  sources: Object.fromEntries(
    TABS.map((tab) => {
      const title = TAB_TITLES[tab];
      return [
        tab,
        { ...codePort(`The code of the ${title} tab.`, tab === 'code' ? START : ''), title, only: { tab: [title] } },
      ];
    }),
  ),
  read: (texts, sources) =>
    readToy(Object.fromEntries(TABS.map((tab, index) => [tab, texts[index]])) as Record<ToyTab, string>, sources),
});

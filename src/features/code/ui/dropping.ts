// Files that are dropped together, among which a shader finds those that belong to it.
import { FRAGMENT, VERTEX, checkLength, shaderNode } from '../isf/files';
import { fileName } from '../isf/shader';
import { Refusal } from '../../../core/patch/refusal';
import type { Landing } from '../../../editor/canvas/board';
import { textOf } from '../../../editor/files';
import { sayRefusal } from '../../../editor/overlays';
import type { Workbench } from '../../../editor/workbench';
import { addShader } from './adding';

/** From one dropped file's node down to the next. */
const STEP = 220;

/** Each .fs becomes a node, and takes its .vs and its images from among the others. The rest are dropped one by one. */
export async function dropFiles(bench: Workbench, dropped: readonly File[], landing: Landing): Promise<void> {
  const [x, y] = landing.place;
  const { session, catalog, files } = bench;
  const opened = session.opened.value;
  const rest = new Set(dropped);
  const take = (wanted: (name: string) => boolean): File | undefined => {
    const found = dropped.find(({ name }) => wanted(name.toLowerCase()));
    rest.delete(found as File);
    return found;
  };
  let placed = 0;
  for (const file of dropped.filter(({ name }) => FRAGMENT.test(name))) {
    rest.delete(file);
    const stem = file.name.replace(FRAGMENT, '').toLowerCase();
    const vertex = take((name) => VERTEX.test(name) && name.replace(VERTEX, '') === stem);
    try {
      const shader = shaderNode(catalog, file.name, await codeOf(file), vertex && (await codeOf(vertex)));
      if (opened !== session.opened.value) return;
      const id = addShader(bench, shader, placed === 0 ? landing : { place: [x, y + STEP * placed] });
      placed++;
      for (const [port, path] of shader.imports) {
        const image = take((name) => name === fileName(path).toLowerCase());
        if (id && image) await files.attach(image, port, () => id);
      }
    } catch (error) {
      sayRefusal(error);
    }
  }
  for (const file of rest) {
    if (VERTEX.test(file.name))
      sayRefusal(new Refusal(`${file.name} is a vertex shader. Drop it together with its .fs file.`));
    else files.drop(file, [x, y + STEP * placed++]);
  }
}

async function codeOf(file: File): Promise<string> {
  checkLength(file.name, file.size, true);
  return textOf(file);
}

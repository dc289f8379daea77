// Turns dropped shader files into nodes, with the vertex shaders and images that were dropped with them.
import { Refusal } from '../../../core/patch/refusal';
import type { DropTarget } from '../../../editor/canvas/board';
import { textOf } from '../../../editor/file-io';
import { DROP_SPACING, type Files } from '../../../editor/files';
import { sayRefusal } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { FRAGMENT_EXTENSION, VERTEX, checkLength, shaderNode } from '../isf/files';
import { fileName } from '../isf/shader';
import { addShader } from './adding';

/** Each .fs becomes a node, and takes its .vs and its images from among the others. */
export async function takeShaders(
  session: Session,
  files: Files,
  dropped: readonly File[],
  target: DropTarget,
): Promise<{ rest: File[]; placed: number }> {
  const [x, y] = target.place;

  const opened = session.opened.value;
  const rest = new Set(dropped);
  const take = (wanted: (name: string) => boolean): File | undefined => {
    const found = dropped.find(({ name }) => wanted(name.toLowerCase()));
    rest.delete(found as File);
    return found;
  };
  let placed = 0;
  for (const file of dropped.filter(({ name }) => FRAGMENT_EXTENSION.test(name))) {
    rest.delete(file);
    const stem = file.name.replace(FRAGMENT_EXTENSION, '').toLowerCase();
    const vertex = take((name) => VERTEX.test(name) && name.replace(VERTEX, '') === stem);
    try {
      const shader = shaderNode(session.catalog, file.name, await codeOf(file), vertex && (await codeOf(vertex)));
      if (opened !== session.opened.value) return { rest: [], placed };
      const id = addShader(session, shader, placed === 0 ? target : { place: [x, y + DROP_SPACING * placed] });
      placed++;
      for (const [port, path] of shader.imports) {
        const image = take((name) => name === fileName(path).toLowerCase());
        if (id && image) await files.attach(image, port, () => id);
      }
    } catch (error) {
      sayRefusal(error);
    }
  }
  for (const file of [...rest].filter(({ name }) => VERTEX.test(name))) {
    rest.delete(file);
    sayRefusal(new Refusal(`${file.name} is a vertex shader. Drop it together with its .fs file.`));
  }
  return { rest: [...rest], placed };
}

async function codeOf(file: File): Promise<string> {
  checkLength(file.name, file.size, true);
  return textOf(file);
}

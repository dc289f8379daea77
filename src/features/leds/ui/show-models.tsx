// The models of an xLights show, each with a box that chooses it.
import type { VNode } from 'preact';
import './panels.css';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../core/node/names';
import { setParam } from '../../../core/patch/edits';
import { nodeOf } from '../../../core/patch/schema';
import { say } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { readLayout } from '../layouts/read';
import type { ShowModel } from '../layouts/read/file';
import type { LayoutOptions } from '../layouts/read/options';

export function ShowModels({ session, id }: { session: Session; id: string }): VNode | null {
  const { file, reading, models: choice = '' } = nodeOf(session.patch.value, id)?.params ?? {};
  const [models, setModels] = useState<readonly ShowModel[]>([]);
  useEffect(() => {
    let isCurrent = true;
    void (async () => {
      const content = typeof file === 'string' ? await session.library.asset(file) : undefined;
      const isShow = content && /<(xrgb|models)\b/.test(await content.slice(0, 4096).text());
      const options = { reading, models: choice } as LayoutOptions;
      const read = isShow ? readLayout(new Uint8Array(await content.arrayBuffer()), '', options).models : [];
      if (isCurrent) setModels(read ?? []);
      // The node itself says what is wrong with a file or a name, and the list stays as it was.
    })().catch(() => {});
    return () => void (isCurrent = false);
  }, [file, reading, choice]);
  if (models.length < 2) return null;

  const toggle = (toggled: ShowModel): void => {
    const isChosen = (model: ShowModel): boolean => (model.first !== undefined) !== (model === toggled);
    const chosen = models.filter(isChosen).map(({ name }) => name);
    const leftOut = models.filter((model) => model.hasPixels && !isChosen(model)).map(({ name }) => `-${name}`);
    const listsLeftOut =
      leftOut.length <= chosen.length && models.every((model) => model.hasPixels || !isChosen(model));
    if (chosen.length === 0) return say('info', 'One model at least has to stay.');
    session.edit((patch) => setParam(patch, id, 'models', (listsLeftOut ? leftOut : chosen).join('\n') || undefined));
  };
  return (
    <>
      <h3>
        {models.filter(({ first }) => first !== undefined).length} of {models.length} models
      </h3>
      <div class="show-models" role="group" aria-label="Models of the show">
        {models
          .toSorted((a, b) => Number(b.hasPixels) - Number(a.hasPixels))
          .map((model) => (
            <label key={model.name} title={model.kind}>
              <input
                type="checkbox"
                checked={model.first !== undefined}
                disabled={model.count === 0 || session.locked.value}
                onClick={(event) => (event.preventDefault(), toggle(model))}
              />
              <span class="grow">{model.name}</span>
              <small>
                {model.count === 0 ? 'no pixels' : counted(model.count, model.hasPixels ? 'pixel' : 'string')}
              </small>
            </label>
          ))}
      </div>
    </>
  );
}

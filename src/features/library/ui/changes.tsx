// What changed between two patches, and the sheet that shows it for a remix and its parent.
import { ArrowRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { counted } from '../../../core/node/names';
import type { Patch } from '../../../core/patch/schema';
import { closeSheet } from '../../../editor/overlays';
import type { Session } from '../../../editor/session';
import { openBundle, openTemplate } from '../../../editor/session/opening';
import { useParent, type Parent } from './parent';
import { describeChanges } from './wording';

const MOST_SHOWN = 300;

export function Changes({ from, to, session }: { from: Patch; to: Patch; session: Session }): VNode {
  const changes = describeChanges(from, to, session);
  if (changes.length === 0) return <p class="nothing">Nothing has changed.</p>;
  return (
    <ul class="changes" aria-label="Changes">
      {changes.slice(0, MOST_SHOWN).map(({ kind, title, within, lines }) => (
        <li>
          <small class={kind.toLowerCase()}>{kind}</small>
          <div>
            <strong>{title}</strong>
            {within && <small> in {within}</small>}
            {lines.slice(0, MOST_SHOWN).map((line) => (
              <p>
                <span>{line.what}</span>
                {line.from && <del>{line.from}</del>}
                {line.from && <ArrowRight size={12} role="img" aria-label="becomes" />}
                {line.to && <ins>{line.to}</ins>}
              </p>
            ))}
          </div>
        </li>
      ))}
      {changes.length > MOST_SHOWN && <li>And {counted(changes.length - MOST_SHOWN, 'other')}.</li>}
    </ul>
  );
}

export function Ancestry({ session }: { session: Session }): VNode {
  const patch = session.patch.value;
  const parent = useParent(patch, session);
  const open = async ({ patch: parentPatch, example }: Parent): Promise<void> => {
    closeSheet();
    if (example) openTemplate(session, example, parentPatch);
    else await openBundle(session, { patch: parentPatch, assets: new Map() }, { received: true, origin: 'parent' });
  };
  return (
    <div class="body split">
      <section aria-label="Ancestry" tabIndex={0}>
        <h3>Ancestry</h3>
        <ol class="lineage">
          {[patch, ...(patch.ancestry ?? [])].map(({ title, author }, depth) => (
            <li>
              <strong>{title || 'Untitled'}</strong>
              <small>
                {[['This patch', 'Its parent'][depth], author && `by ${author}`].filter(Boolean).join(', ')}
              </small>
            </li>
          ))}
        </ol>
      </section>
      <section aria-label="From its parent" tabIndex={0}>
        <header>
          <h3 class="grow">From its parent to this patch</h3>
          {typeof parent === 'object' && <button onClick={() => void open(parent)}>Open the parent</button>}
        </header>
        {typeof parent === 'object' && <Changes from={parent.patch} to={patch} session={session} />}
        {parent === undefined && (
          <p class="nothing">
            This browser does not have its parent. Open the parent’s link or file once, or ask for this patch again with
            its parent sent along.
          </p>
        )}
      </section>
    </div>
  );
}

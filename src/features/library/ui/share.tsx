// The ways in which a patch leaves this browser: a link, a file and a picture.
import { useComputed, useSignal, type Signal } from '@preact/signals';
import { Check, FileDown, ImageDown, Link } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { isLoopback } from '../../../core/browser/offline';
import { counted } from '../../../core/node/names';
import { writeLink } from '../../../core/patch/link';
import { messageOf } from '../../../core/patch/refusal';
import { withParent, withoutParent } from '../../../core/patch/remix';
import type { Patch } from '../../../core/patch/schema';
import { isExampleAsset } from '../../../core/storage/examples';
import type { Files } from '../../../editor/files';
import type { Monitor } from '../../../editor/monitor';
import { say, sayRefusal } from '../../../editor/overlays';
import { SeverityIcon } from '../../../editor/panels/parts';
import type { Session } from '../../../editor/session';
import { rememberShared } from '../../../editor/session/outgoing';
import { titleAndAuthor } from './entries';
import { NameField } from './name-field';
import { useParent } from './parent';

const MOST_NAMED = 4;

interface Props {
  session: Session;
  monitor: Monitor;
  files: Files;
  exportPng(patch: Patch): void;
}

export function Share({ session, monitor, files, exportPng }: Props): VNode {
  const linkResult = useSignal<{ patch?: Patch; fragment?: string; fault?: string }>({});
  const opensInControls = useSignal(false);
  const asItLooks = useSignal(true);
  const sendsParent = useSignal(false);
  const copied = useSignal<string | undefined>(undefined);
  const linkBox = useRef<HTMLInputElement>(null);
  const stored = session.patch.value;
  const found = useParent(stored, session);
  const parent = typeof found === 'object' ? found : undefined;
  const sentParent = sendsParent.value ? parent?.patch : undefined;
  const liveCount = session.show.performed().length;
  const outgoingPatch = (): Patch =>
    withParent(asItLooks.value ? session.onScreen() : withoutParent(stored), sentParent);
  // A fade or a controller may go on moving values while the sheet is open.
  const values = useComputed(() => monitor.now.value >= 0 && JSON.stringify(session.show.performance()?.values)).value;
  const patch = useMemo(outgoingPatch, [stored, values, asItLooks.value, sentParent]);
  useLayoutEffect(() => {
    let isLatest = true;
    const settle = (result: typeof linkResult.value): void =>
      void (isLatest && (linkResult.value = { patch, ...result }));
    writeLink(patch).then(
      (fragment) => settle({ fragment }),
      (error: unknown) => settle({ fault: messageOf(error) }),
    );
    return () => void (isLatest = false);
  }, [patch]);

  // Remembers the patch at once, since the link may be copied by hand at any moment. Changes to live values are left
  // out of the dependencies, because a fade replaces each such link immediately.
  useLayoutEffect(() => void rememberShared(session, patch), [stored, asItLooks.value]);

  const { fragment, fault } = linkResult.value.patch === patch ? linkResult.value : {};
  const link = fragment
    ? `${location.origin}${location.pathname}${opensInControls.value ? '?controls' : ''}${fragment}`
    : '';
  const copy = async (): Promise<void> => {
    rememberShared(session, patch);
    try {
      await navigator.clipboard.writeText(link);
      copied.value = link;
    } catch {
      linkBox.current?.select();
      say('info', 'The browser keeps the clipboard to itself. The link is selected: copy it from the keyboard.');
    }
  };
  const media = Object.entries(patch.assets ?? {}).flatMap(([hash, { name }]) =>
    isExampleAsset(hash) ? [] : `“${name}”`,
  );
  const more = media.length > MOST_NAMED ? ` and ${counted(media.length - MOST_NAMED, 'other')}` : '';
  return (
    <div class="body">
      <section>
        <NameField session={session} placeholder="Anonymous" />
        <Signature session={session} />
        {liveCount > 0 && (
          <Option chosen={asItLooks}>As it looks now, with its {counted(liveCount, 'live value')}</Option>
        )}
        {parent && !parent.example && (
          <Option chosen={sendsParent}>Send its parent along, with all that you have since deleted</Option>
        )}
      </section>
      <section>
        <div class="link">
          <input
            ref={linkBox}
            readOnly
            aria-label="Link"
            value={link}
            onCopy={() => rememberShared(session, patch)}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <button class="lit" disabled={!link} onClick={copy}>
            {copied.value === link ? <Check size={14} /> : <Link size={14} />}
            {copied.value === link ? 'Copied' : 'Copy link'}
          </button>
        </div>
        <small>
          The link holds the whole patch{link && `, in ${counted(link.length, 'character')}`}. Nothing is uploaded.
        </small>
        <Option chosen={opensInControls}>Open it in the controls view</Option>
        {fault && <Caution>{fault}</Caution>}
        {media.length > 0 && (
          <Caution>
            Media cannot travel in a link, so it leaves out {media.slice(0, MOST_NAMED).join(', ')}
            {more}. Export a file to send everything.
          </Caution>
        )}
        {isLoopback(location) && (
          <Caution>
            This link points at this machine alone. Others can paste it onto the canvas of their own Fieldwork. For
            links that open anywhere, put Fieldwork on a static host.
          </Caution>
        )}
      </section>
      <section class="exports">
        <button onClick={() => void files.export(rememberShared(session, outgoingPatch())).catch(sayRefusal)}>
          <FileDown size={14} /> Export file
        </button>
        <small>The patch with all its media.</small>
        <button onClick={() => exportPng(rememberShared(session, outgoingPatch()))}>
          <ImageDown size={14} /> Export picture
        </button>
        <small>A PNG that opens as this patch when it is dropped back in.</small>
      </section>
    </div>
  );
}

function Signature({ session }: { session: Session }): VNode {
  const patch = session.patch.value;
  const { name, borrowed } = session.credit;
  if (borrowed.value) return <small>It is not your work, so it goes out as {titleAndAuthor(patch)}.</small>;
  if (!name.value || patch.author === name.value)
    return <small>It goes on what you make, and stays in the ancestry of every remix.</small>;
  return (
    <div class="link">
      <small class="grow">
        {patch.author ? `It goes out as ${titleAndAuthor(patch)}.` : 'This patch is not signed.'}
      </small>
      <button disabled={!session.canSign} onClick={() => session.sign()}>
        Sign it
      </button>
    </div>
  );
}

function Option({ chosen, children }: { chosen: Signal<boolean>; children: ComponentChildren }): VNode {
  return (
    <label>
      <input type="checkbox" checked={chosen.value} onChange={() => (chosen.value = !chosen.value)} />
      {children}
    </label>
  );
}

function Caution({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="caution" role="note">
      <SeverityIcon severity="warning" />
      <span>{children}</span>
    </p>
  );
}

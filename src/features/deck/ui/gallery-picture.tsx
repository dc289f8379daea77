// The gallery's picture of a held patch. Many patches take a while to build up, and look dark in a rehearsal.
import type { VNode } from 'preact';
import { useState, useEffect } from 'preact/hooks';
import type { Nodes } from '../../../core/patch/sections';
import { attempt } from '../../../core/storage/stores';
import type { Session } from '../../../editor/session';
import { findPicture } from '../../library/ui';

/** An edit of the patch is looked into only once it has been still for this long. */
const SETTLE_MILLISECONDS = 300;

export function GalleryPicture({ session, nodes }: { session: Session; nodes: Nodes }): VNode | null {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const stop = new AbortController();
    const show = async (): Promise<void> => {
      const picture = await attempt(() => findPicture(session, nodes));
      if (stop.signal.aborted) return;
      const shown = picture instanceof Blob ? URL.createObjectURL(picture) : picture;
      if (picture instanceof Blob) stop.signal.addEventListener('abort', () => URL.revokeObjectURL(shown as string));
      setUrl(shown);
    };
    const timer = setTimeout(show, SETTLE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [nodes]);
  return url ? <img src={url} alt="" draggable={false} /> : null;
}

// Lists the pictures that a frame has to supply, and who takes each.
import type { Size } from '../../../core/node/definition';
import { withRows } from '../../../core/node/flat';
import { isSingleSurface } from '../single-surface';
import { drawnSize, PLAIN_DISPLAY, type Venue } from '../venue';
import type { OpenDisplay } from './displays';
import { UNCORRECTED, projectedName } from './frozen-pictures';
import type { MappedView } from './mapper';

/** The key of the view that the editor shows. */
export const PAGE = 'page';

/** What can be recorded, or looked at. Without a `venue`, a display is one of the machine's own. */
export type PictureSource = { screen: string } | { display: number; venue?: Venue };

export interface PictureFeed {
  view: MappedView;
  canvases: readonly HTMLCanvasElement[];
  /** The name of its frozen picture, unless it goes on during a freeze. */
  frozenAs?: string;
  /** The screen's own pass can draw it. */
  isOwnPass: boolean;
}

interface Takers {
  venue: Venue;
  stage: Size;
  open: readonly OpenDisplay[];
  /** By the key of each one's view. */
  taps: ReadonlyMap<string, PictureSource>;
  /** Displays to draw whether or not they are open. */
  spare: readonly number[];
  editor?: { cover: HTMLCanvasElement; screen: string; isCovered: boolean };
}

export function sizeOfSource(source: PictureSource, venue: Venue, open: readonly OpenDisplay[], stage: Size): Size {
  if ('screen' in source) return stage;
  if (source.venue) return source.venue.displays[source.display]?.size ?? stage;
  const display = venue.displays[source.display] ?? PLAIN_DISPLAY;
  return drawnSize(display, stage, open.find(({ index }) => index === source.display)?.pixels ?? display.size);
}

export function feedsOf({ venue, stage, open, taps, spare, editor }: Takers): PictureFeed[] {
  const sizeOf = (source: PictureSource): Size => sizeOfSource(source, venue, open, stage);
  const sizes = venue.displays.map((_, display) => sizeOf({ display }));
  const frozenNameOf = (screen: string): string => (screen ? `screen ${screen}` : UNCORRECTED);
  const displayFeed = (display: number): PictureFeed => {
    const canvases = open.find(({ index }) => index === display)?.canvases;
    return {
      view: { key: `display${display}`, size: sizeOf({ display }), venue, sizes, display },
      canvases: canvases ?? [],
      frozenAs: projectedName(venue.displays[display] ?? PLAIN_DISPLAY),
      isOwnPass: canvases !== undefined && isSingleSurface(venue),
    };
  };
  const tapped = [...taps.values()].flatMap((source) => ('display' in source && !source.venue ? source.display : []));
  const feeds = [...new Set([...open.map(({ index }) => index), ...tapped, ...spare])].map(displayFeed);
  for (const [key, source] of taps) {
    const size = sizeOf(source);
    if ('screen' in source)
      feeds.push({
        view: { key, size, ...source },
        canvases: [],
        frozenAs: frozenNameOf(source.screen),
        isOwnPass: !source.screen && open.length === 0,
      });
    else if (source.venue) {
      const view = {
        key,
        size,
        venue: source.venue,
        display: source.display,
        sizes: source.venue.displays.map((each) => each.size),
      };
      feeds.push({ view, canvases: [], isOwnPass: false });
    }
  }
  if (!editor) return feeds;
  const { cover, screen, isCovered } = editor;
  // Beside a projector, the editor's picture need not cost much. It goes on during a freeze, for preparing unseen.
  const scale = open.length > 0 && !document.fullscreenElement ? Math.min(1, 480 / Math.sqrt(stage[0] * stage[1])) : 1;
  const view = { key: PAGE, size: withRows(stage, scale * stage[1]), screen, isNeeded: !document.hidden && !isCovered };
  return [
    ...feeds,
    { view, canvases: [cover], frozenAs: open.length > 0 ? undefined : frozenNameOf(screen), isOwnPass: !screen },
  ];
}

// A venue's file becomes no node. The editor's venues take it before this is asked.
import { unopenedKind, type FileKind, type FileSample } from '../../core/files/kind';

export function isVenueFile({ text }: FileSample): boolean {
  return /^\s*[{/]/.test(text) && /format["']?\s*:\s*["']fieldwork-venue["']/.test(text);
}

export const venueFiles: readonly FileKind[] = [
  unopenedKind('a venue', 'Import it in the Output tab, or give it to render with --venue.', isVenueFile),
];

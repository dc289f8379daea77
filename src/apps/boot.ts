// Loads the player or the editor, and never both.
void (new URLSearchParams(location.search).has('play') ? import('./player/main') : import('./editor/main'));

// The page that a phone opens to play a show.
import { showRemote } from '../../features/remote/ui';

addEventListener('hashchange', () => location.reload());
showRemote(document.body, /^#remote=([\w-]+)$/.exec(location.hash)?.[1] ?? '');

const SIGN_OUT =
  '(?:log|sign)(?:[-_ ]?me)?[-_ ]?(?:out|off)|end[-_ ]?session|abmeld(?:en|ung)|ausloggen|(?:se[- ])?d[eé]connexion|(?:se[- ])?d[eé]connecter|cerrar[-_ ]?sesi[oó]n|desconectar|salir|sair|terminar sessão|esci|disconnetti|uitloggen|afmelden|wyloguj(?: się)?|odhlásit(?: se)?|logga ut|log ud|logg ut|kirjaudu ulos|kijelentkezés|çıkış(?: yap)?|keluar|đăng xuất|выйти|выход|вийти|αποσύνδεση|تسجيل الخروج|خروج|התנתק(?:ות)?|退出(?:登[录錄])?|登出|注销|ログアウト|サインアウト|로그아웃';
const CHANGE =
  'delete|destroy|remove|trash|purge|erase|wipe|(?:un)?subscribe|revoke|deactivate|disable|cancel|approve|reject|(?:up|down|un)?vote|unwatch|(?:un)?follow|unlike|unstar|mark[-_ ]?(?:\\w+[-_ ])?(?:as[-_ ]?)?read|add[-_ ]?to[-_ ]?(?:cart|basket|wishlist)|l(?:ö|oe)schen|entfernen|abbestellen|supprimer|se désabonner|eliminar?|borrar|excluir|apagar|cancella|verwijder(?:en)?|usuń|smazat|radera|ta bort|slet|poista|törlés|hapus|xóa|удалить|отписаться|видалити|διαγραφή|حذف|מחק|删除|刪除|削除(?:する)?|삭제';
/** Verbs that name a page of a manual as often as an action, and so count only where a parameter commands them. */
const COMMAND =
  'del|edit|watch|like|star|mark|bookmark|report|ban|lock|reset|clear|restore|rollback|confirm|accept|add|buy|toggle|archive|publish|log-?in';
/** What a command is about, where a manual's heading says "a branch" or "files". */
const OBJECT =
  '(?:all|this|my|me|account|profile|user|page|post|comment|item|draft|project|everything|session|subscription)';

const DOCUMENT_FILE = /\.(?:x?html?|md|txt)$/i;
const TOKEN = /[?&][\w-]*(?:nonce|csrf|xsrf|sesskey|authenticity|(?<!page_?|next_?|continuation_?)token)[\w-]*=/i;
/** How frameworks mark a link that sends a command, or asks before it is followed. */
const ACTING_MARKUP = [
  'data-method',
  'data-turbo-method',
  'data-confirm',
  'data-turbo-confirm',
  'hx-post',
  'hx-put',
  'hx-patch',
  'hx-delete',
];

const compile = () => {
  const command = `(?:${CHANGE})(?:[-_ ]?${OBJECT}(?:[-_ ]\\w+){0,2}|[-_]\\d+)?`;
  return {
    step: new RegExp(
      `/(?:(?:\\w+[-_:.])?(?:user|do)?(?:${SIGN_OUT})|${command})(?:[-_]?now)?(?:\\.\\w{2,6})?(?:[/;]|$)`,
      'i',
    ),
    script: new RegExp(`(?:${SIGN_OUT}|${CHANGE})[\\w-]*\\.(?:php|aspx?|ashx|do|action|jsp|cgi)$`, 'i'),
    parameter: new RegExp(
      `[?&;](?:${SIGN_OUT}|${CHANGE}|del|watch|mark|bookmark)(?:[-_]?(?:id|item|all))?(?:[=&]|$)|[?&;](?:\\w*action|act|a|do|op|mode|cmd|task|_?method|view|route|r)=(?:[a-z\\d]+[-_./:])*(?:user)?(?:${SIGN_OUT}|${CHANGE}|(?:${COMMAND})(?![a-z]))|=(?:\\w+:)?(?:user)?(?:${SIGN_OUT})(?:&|$)`,
      'i',
    ),
    signOut: new RegExp(`^[^\\p{L}]*(?:${SIGN_OUT})(?: (?:now|everywhere|of .{1,30})| ?[([].*)?[^\\p{L}]*$`, 'iu'),
    change: new RegExp(`^[^\\p{L}]*(?:(?:konto|seite|beitrag|alles?) )?${command}[^\\p{L}]*$`, 'iu'),
  };
};
let patterns: ReturnType<typeof compile> | undefined;

function readable(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * Whether asking for an address might change something: sign out, delete, vote. `link` is the element, if there is one.
 * In doubt it says yes, so a manual's page that is called only "Delete" is passed over.
 */
export function acts(address: string | URL, link?: Element): boolean {
  patterns ??= compile();
  const { pathname, search, hash } = typeof address === 'string' ? new URL(address) : address;
  const path = readable(pathname + (/^#!?\//.test(hash) ? hash : ''));
  if (patterns.step.test(path) || patterns.script.test(path)) return true;
  if (search && (TOKEN.test(search) || patterns.parameter.test(readable(search)))) return true;
  if (!link) return false;
  if (ACTING_MARKUP.some((name) => (link.getAttribute(name) ?? 'get').toLowerCase() !== 'get')) return true;
  if (/\bconfirm\s*\(/.test(link.getAttribute('onclick') ?? '')) return true;
  const shown = link.textContent?.trim() || link.getAttribute('aria-label') || link.getAttribute('title') || '';
  const label = shown.replace(/\s+/g, ' ');
  // A file such as `sql-delete.html` is about the command that it is named for.
  const isAbout = !search && DOCUMENT_FILE.test(pathname) && !label.includes(' ');
  return patterns.signOut.test(label) || (!isAbout && patterns.change.test(label));
}

// What outlasts a reload. Each tab keeps its own table, and a new tab opens the latest.

export interface Kept {
  session: string;
  /** The link that it was exchanged for, which Discord's button will open again. */
  link?: string;
}

const SESSION = "cutdeck.session";
const STREAM = "cutdeck.stream";
const MUTED = "cutdeck.muted";

/** A browser may refuse storage, and then a session lasts as long as its page. */
function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function recall(): Kept | undefined {
  return stored(() => JSON.parse(sessionStorage.getItem(SESSION) ?? localStorage.getItem(SESSION) ?? ""));
}

export function keep(kept: Kept): void {
  stored(() => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(SESSION, JSON.stringify(kept));
  });
}

export function forget(session: string): void {
  stored(() => {
    for (const storage of [sessionStorage, localStorage]) {
      if (storage.getItem(SESSION)?.includes(session)) storage.removeItem(SESSION);
    }
  });
}

export function wasStreaming(): boolean {
  return stored(() => sessionStorage.getItem(STREAM)) === "true";
}

export function keepStreaming(streaming: boolean): void {
  stored(() => sessionStorage.setItem(STREAM, String(streaming)));
}

export function wasMuted(): boolean {
  return stored(() => localStorage.getItem(MUTED)) === "true";
}

export function keepMuted(muted: boolean): void {
  stored(() => localStorage.setItem(MUTED, String(muted)));
}

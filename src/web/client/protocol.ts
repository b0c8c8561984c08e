// All that passes between the page and the server. The socket's messages are in `generated.ts`.
//
// Every address is relative to the page, so that the table can be served under any path:
//
//   GET  ./                 bundle/index.html. A personal link is `./#TOKEN`: a fragment reaches no log or referrer.
//   GET  assets/NAME        bundle/assets/NAME. Names hold a hash of the content.
//   GET  faces/…            a face's picture, at the address that its `Face` gives.
//   GET  api/about          -> About
//   POST api/session        { link }  -> Admission
//   POST api/try            { name }  -> Admission, in `cutdeck try --web` only
//   POST api/activity       { code, instance } or { access_token, instance }  -> Admission
//   GET  api/socket         a WebSocket of JSON texts: ClientMessage up, ServerMessage down
//
// A POST that fails answers with a 4xx or 5xx status and a `Failure`.

import type { ClientMessage, Pile, Update } from "./generated";

export type * from "./generated";

export interface About {
  /** Anyone may pick a name and sit down. */
  try?: boolean;
  /** The application's id, if the Activity is on. */
  activity?: string;
}

export interface Admission {
  session: string;
  /** For the Activity's AUTHENTICATE. */
  access_token?: string;
}

export interface Failure {
  /** Whole sentences: the cause, and what to do next. */
  error: string;
}

/** Text in which `**bold**`, `*italics*`, `~~struck~~` and a backslash mean what they do in Discord. */
export type Markup = string;

/** What the updates so far come to. */
export type Scene = Required<Omit<Update, "piles" | "motions" | "moments" | "faces" | "defined">> & {
  piles: Pile[];
};

/** A message that is answered, before it has its id. */
export type Request = WithoutId<Extract<ClientMessage, { id: number }>>;
type WithoutId<Message> = Message extends unknown ? Omit<Message, "id"> : never;

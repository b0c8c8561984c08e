// All that passes between the page and the server. A key marked `?` is left out when it is empty, false or zero.
//
// Every address is relative to the page, so that the table can be served under any path:
//
//   GET  ./                 bundle/index.html. A personal link is `./#TOKEN`: a fragment reaches no log or referrer.
//   GET  assets/NAME        bundle/assets/NAME. Names hold a hash of the content.
//   GET  faces/…            a face's picture, at the address that its `Face` gives.
//   GET  api/about          -> About
//   POST api/session        { link }            -> Admission
//   POST api/try            { name }            -> Admission, in `cutdeck try --web` only
//   POST api/activity       { code, instance } or { access_token, instance }  -> Admission
//   GET  api/socket         a WebSocket of JSON texts: ClientMessage up, ServerMessage down
//
// A POST that fails answers with a 4xx or 5xx status and a `Failure`.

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
/** `#rrggbb`. */
export type Color = string;
/** A pile, or a seat's hand. */
export type PileId = number;
/** Stands for all that a `Face` says, and for nothing else, such as which copy it is. */
export type FaceId = string;
/** Milliseconds since 1970, by the server's clock. */
export type Moment = number;
/** Made by the server, and sent back as it came. */
export type Opaque = unknown;

/** A pile's top left corner, never below zero. A pile with its label takes 100 each way. */
export interface Point {
  x: number;
  y: number;
}

export interface Face {
  name: string;
  /** `10♥`, where that is not the name. */
  short?: string;
  /** The whole card as drawn for Discord: 5 wide by 7 high, with no margin or shadow. */
  image: string;
  /** The card's own picture, uncropped: an `https` address, or one of this server's. */
  picture?: string;
  color: Color;
  /** Its corner tells it apart, so an overlapped copy needs no name along its edge. */
  indexed?: boolean;
  reversed?: boolean;
  subtitle?: string;
  text?: Markup;
  fields?: [name: string, value: Markup][];
  source?: string;
}

/** A card shows a face, or else a back. */
export interface Card {
  face?: FaceId;
  back?: Color | undefined;
  /** A picture that the deck has on its backs, shaped like a face's `image`. */
  backImage?: string | undefined;
  caption?: string;
  sideways?: boolean;
  counters?: number;
  /** Its position in a spread, from 0. Two cards in one cell cross. */
  cell?: [column: number, row: number];
}

export interface Held extends Card {
  position: number;
  tap?: Offer;
}

export interface Hand {
  seat: number;
  prompt?: string;
  cards: Held[];
  mark: Opaque;
}

export interface Pile {
  id: PileId;
  name: string;
  role: "draw" | "discards" | "stack";
  deck?: string;
  seat?: number;
  count: number;
  fanned?: boolean;
  at?: Point;
  /** The top ones, bottom first. The last is at position `count - 1`. */
  cards?: Card[];
  mark: Opaque;
  matters?: boolean;
  /** The viewer may not take cards from it. */
  closed?: boolean;
  offers?: Offer[];
}

export interface Seat {
  name: string;
  hand: PileId;
  cards: number;
  showing?: FaceId[];
  score?: { value: number; unit: string };
  badges?: string[];
  active?: boolean;
  out?: boolean;
}

export interface Question {
  label: string;
  hint?: string;
  value?: string;
  multiline?: boolean;
  required?: boolean;
}

export type Deed =
  | { send: Opaque }
  | { pick: { least: number; most: number; command: Opaque } }
  | { choose: Offer[] }
  | { menu: Offer[] }
  | { ask: { questions: Question[]; command: Opaque } }
  | { read: Markup }
  /** Answered with a `Page`. Screens that mean nothing in a browser are not offered. */
  | { open: Opaque };

export type Offer = Deed & {
  label: string;
  detail?: string;
  tone?: "primary" | "success" | "danger" | "disabled" | "chosen";
  /** Left out for the hand. */
  shown?: "board" | "more";
};

export interface Status {
  stage: "lobby" | "playing" | "over";
  headline: string;
  detail?: Markup;
  deadline?: Moment;
}

export type Spot = { pile: PileId } | { seat: number };

export type Motion =
  { move: { from: Spot; to: Spot; count: number; faces?: FaceId[] } } | { shuffle: Spot } | { flip: Spot };

export interface Scene {
  title: string;
  color: Color;
  /** The free table, where an `Intent` is taken. In a game there are only offers. */
  free: boolean;
  status: Status;
  seats: Seat[];
  piles: Pile[];
  counters: { name: string; value: number }[];
  hand: Hand | null;
  /** `board` if a player does not need it to choose a card. */
  notes: { heading: string; text: Markup; board: boolean }[];
  log: Markup[];
  offers: Offer[];
}

/** Something for one person to read or choose from: a peek, the games, the decks, a question before a reset. */
export interface Page {
  title?: string;
  text?: Markup;
  cards?: Card[];
  offers?: Offer[];
}

export interface Press {
  command: Opaque;
  cards?: number[];
  mark?: Opaque;
  answers?: string[];
}

/** Cards of one pile, or of the sender's hand, by their positions while it bore this mark. */
export interface Grip {
  pile: PileId;
  mark: Opaque;
  cards: { top: number } | { at: number[] };
}

export type Intent =
  /** To a point, the cards start a new stack there. Without `face`, the table chooses the usual side. */
  | { move: { from: Grip[]; to: { pile: PileId } | { felt: Point } | "hand"; face?: "up" | "down" } }
  | { place: { piles: { pile: PileId; at: Point }[] } }
  /** Every position of the sender's hand, in the order in which to show them from now on. */
  | { order: { cards: number[]; mark: Opaque } };

/** What somebody is dragging. It names no card: each page draws what its own scene shows there, or backs. */
export interface Drag {
  from: PileId;
  count: number;
  over?: PileId;
  at?: Point;
}

export type Request =
  | { type: "press"; press: Press }
  | { type: "intent"; intent: Intent }
  /** A line of chat, kept as a note. */
  | { type: "note"; text: string }
  /** "games", "decks", or what an offer's `open` holds. */
  | { type: "open"; screen: Opaque }
  /** Ends this session. */
  | { type: "leave" };

export type ClientMessage =
  /** Comes first. With `stream`, the scenes are those of no viewer. */
  | { type: "hello"; session: string; stream?: boolean }
  /** `id` is random, from 1 to 2^53. Until it is answered it is sent again on each new socket, and acts once. */
  | (Request & { id: number })
  /** At most ten a second; null when the cards are let go. */
  | { type: "drag"; drag: Drag | null }
  /** Every 20 seconds, and on waking. A page cannot see the socket's own pings. */
  | { type: "ping" };

export interface Welcome {
  /** Whom the session plays as. */
  name: string;
  /** Which table this is, such as `#cards`, if that is known. */
  channel?: string;
  now: Moment;
}

/** The first on a socket holds every key of the scene. A later one may leave out what has not changed. */
export interface Update extends Partial<Omit<Scene, "piles" | "offers">> {
  /** An id stands for a pile that has not changed, and a pile without `offers` keeps those that it had. */
  piles?: (Pile | PileId)[];
  /** A number stands for the offer that was at that place in the list before. */
  offers?: (Offer | number)[];
  /** The faces that it names, but for any that this socket has been sent already. */
  faces?: Record<FaceId, Face>;
  /** What led here from the update before. */
  motions?: Motion[];
}

export interface Person {
  name: string;
  seat?: number;
}

export type ServerMessage =
  | ({ type: "welcome" } & Welcome)
  | ({ type: "scene" } & Update)
  /** Follows the scene that shows what the request did. */
  | { type: "done"; id: number; page?: Page; faces?: Record<FaceId, Face> }
  /** Nothing has changed. A message that could not be read has no `id`. */
  | { type: "refused"; id?: number; reason: Markup; offers?: Offer[] }
  /** Everyone who has this table open, the receiver included. */
  | { type: "present"; people: Person[] }
  /** `who` tells draggers apart. Nobody is sent their own. */
  | { type: "drag"; who: number; name: string; drag: Drag | null }
  /** The outside addresses to fetch pictures from. A face's `picture` that is not among them is never fetched. */
  | { type: "pictures"; addresses: string[] }
  | { type: "pong" }
  /** The session is no good, and the page stops trying. After any other close it connects again. */
  | { type: "ended"; reason: string };

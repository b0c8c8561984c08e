// Made from `src/web/protocol.rs` by `UPDATE_DOCS=1 cargo test reference`. Do not edit it.

/**
 * It shows a face, or else a back.
 */
export type Card = { face?: FaceId, back?: string | undefined,
/**
 * A picture that the deck has on its backs, shaped like a face's `image`.
 */
backImage?: string | undefined, caption?: string, sideways?: boolean, counters?: number,
/**
 * Its column and row in a spread, from 0. Two cards in one cell cross.
 */
cell?: [number, number], by?: number, marked?: boolean, tap?: OfferId, };

export type ClientMessage = { "type": "hello", session: string,
/**
 * The scenes are to be those of no viewer.
 */
stream: boolean, } | { "type": "press", id: number, press: Press, } | { "type": "gesture", id: number, gesture: Gesture, } | { "type": "chat", id: number, text: string, } | { "type": "browse", id: number, page: PageId, } | { "type": "earlier", cursor: LogCursor, } | { "type": "leave" } | { "type": "drag", drag: Drag | null, } | { "type": "ping" };

export type Counter = { name: string, value: Figure, };

export type Done = { id: number,
/**
 * The mark that the request gave the piles which it changed.
 */
mark?: number, page?: Page, faces?: { [key in string]: Face },
/**
 * An offer's choices have lower numbers than it has. A number may be defined again, for another offer.
 */
defined?: { [key in string]: Offer }, };

/**
 * What somebody is dragging. It names no card, so it can be passed on to anybody.
 */
export type Drag = { from: PileId, count: number, over?: PileId, at?: Point, };

/**
 * All that a card says, as a page is told it once.
 */
export type Face = { name: string,
/**
 * `10♥`, where that is not the name.
 */
short?: string,
/**
 * The whole card as drawn for Discord: 5 wide by 7 high, with no margin or shadow.
 */
image: string,
/**
 * The card's own picture, uncropped: an `https` address, or one of this server's.
 */
picture?: string, color: string,
/**
 * A word and a colour to know it by along its edge, where those are not its name and its colour.
 */
tab?: [string, string],
/**
 * Its corner tells it apart, so an overlapped copy needs no name along its edge.
 */
indexed?: boolean, reversed?: boolean, subtitle?: string, text?: string, fields?: Array<[string, string]>, source?: string, };

/**
 * A hash of all that a face says. Copies of a card share it.
 */
export type FaceId = string;

export type Figure = { "number": number } | { "chips": number } | { "percent": number } | { "word": string };

/**
 * What hands do with cards, where there is no offer for it.
 */
export type Gesture = { "move": { from: Array<PileSelection>, to: Landing,
/**
 * Without it, the table chooses the usual side.
 */
face?: "Up" | "Down", } } | { "place": { piles: Array<Placing>, } } | { "order": { cards: Array<number>, mark: number, } };

export type Hand = { seat: number, prompt: string, aside: string, awaited: boolean, cards: Array<Held>, mark: number, };

export type Held = { position: number, face?: FaceId, back?: string | undefined,
/**
 * A picture that the deck has on its backs, shaped like a face's `image`.
 */
backImage?: string | undefined, caption?: string, sideways?: boolean, counters?: number,
/**
 * Its column and row in a spread, from 0. Two cards in one cell cross.
 */
cell?: [number, number], by?: number, marked?: boolean, tap?: OfferId, };

/**
 * What sort of answer a question takes, so that a phone can bring the right keys.
 */
export type Input = "line" | "lines" | "count" | "signed" | { "range": { least: number, most: number, step: number, } };

export type Landing = { "pile": PileId } | { "felt": Point } | "hand";

export type Line = { id: string, text: string, chat?: boolean, undone?: boolean,
/**
 * The id of an earlier line, which is undone from now on.
 */
undoes?: string, };

/**
 * A pile, or the id of one that has not changed.
 */
export type ListedPile = Pile | PileId;

/**
 * Where to read on backwards from: the newest unread row of each journal, or 0 where there is none.
 */
export type LogCursor = { table: number, game: number, };

/**
 * Where lines go among those that a page has.
 */
export type LogPlace = "instead" | "before" | "after";

export type Moment = { kind: MomentKind, title: string, text: string, seats: Array<number>, cards: Array<Card>,
/**
 * How long it is shown, in milliseconds.
 */
length: number, };

export type MomentKind = "trick" | "cards" | "scores" | "notice";

export type Motion = { "move": { from: Spot, to: Spot, count: number, faces: Array<FaceId>, } } | { "shuffle": Spot } | { "flip": Spot };

export type Note = { heading: string, text: string, repeats: boolean, };

export type Offer = { key: OfferKey, label: string, detail?: string, role?: Role, subject?: Subject, state?: State, repeats?: boolean, target?: Spot, uses?: Uses, color?: string, faces?: Array<FaceId>, amount?: number, warning?: string,
/**
 * Left out for the hand.
 */
shown?: "board" | "more", } & ({ "send": string } | { "pick": { least: number, most: number, among: Array<number>, command: string, } } | { "choose": Array<OfferId> } | { "menu": Array<OfferId> } | { "ask": { questions: Array<Question>, command: string, } } | { "read": string } | { "browse": PageId });

/**
 * On the socket, the number that an offer was defined under. The page's reader puts the offer in its place.
 */
export type OfferId = Offer;

/**
 * What an offer is. It stays the same from one scene to the next, and two offers share it only if they do the same.
 */
export type OfferKey = number;

/**
 * Something for one person to read or choose from: a peek, the games, the decks.
 */
export type Page = { title: string, text: string, cards: Array<Card>, offers: Array<OfferId>, };

/**
 * A list that is too long, or too seldom wanted, to be part of every scene.
 */
export type PageId = "games" | "decks" | "deal" | { "pile": PileId } | { "catalogue": number } | { "decks_for": number } | { "card": OfferKey };

export type Person = { name: string, seat?: number, };

export type Pile = { id: PileId, name: string, kind: PileKind, deck?: string, seat?: number, count: number, fanned?: boolean, room?: number, aside?: boolean, at?: Point,
/**
 * The top ones, bottom first. The last is at position `count - 1`.
 */
cards?: Array<Card>, mark: number, matters?: boolean,
/**
 * The viewer may not take cards from it.
 */
closed?: boolean,
/**
 * What to ask before its hidden cards are dropped face up.
 */
warning?: string, offers?: Array<OfferId>, };

/**
 * Names a pile or a seat's hand for as long as it exists.
 */
export type PileId = number;

export type PileKind = "draw" | "discards" | "trick" | "stack";

/**
 * Cards of one place, by their positions while it bore this mark.
 */
export type PileSelection = { pile: PileId, mark: number, cards: Selected, };

export type Placing = { pile: PileId, at: Point, };

/**
 * Where on the felt a pile's top left corner lies. A pile with its label takes one [`Point::CELL`] each way.
 */
export type Point = { x: number, y: number, };

/**
 * An offer that was taken up.
 */
export type Press = { command: string,
/**
 * The positions that were selected in the offer's subject.
 */
cards: Array<number>,
/**
 * The subject's mark when the offer was shown.
 */
mark: number, answers: Array<string>, };

export type Question = { label: string, hint: string,
/**
 * What the field starts with.
 */
value: string, input: Input, required: boolean, };

/**
 * One line of a match's result.
 */
export type Rank = {
/**
 * From 1. Those who tie share one.
 */
place: number, name: string, won: boolean, score: number | null, };

/**
 * What sort of thing an offer does, which decides its place and its colour.
 */
export type Role = "main" | "advance" | "pass" | "risky" | "undo" | "join" | "exit" | "score" | "help" | "setting" | "more" | "other";

export type Score = { value: number, unit: Unit, };

/**
 * The points of each round.
 */
export type ScoreSheet = {
/**
 * A player or a team each.
 */
columns: Array<string>,
/**
 * How many rounds came before those that it lists.
 */
earlier: number, rounds: Array<Array<number | null>>, totals: Array<number>, };

export type Seat = { name: string, hand: PileId, cards: number, showing?: Array<Card>, bet?: number, team?: number, dealer?: boolean, computer?: boolean, score?: Score, badges?: Array<string>, active?: boolean, out?: boolean, };

export type Selected = { "top": number } | { "at": Array<number> };

export type ServerMessage = { "type": "welcome" } & Welcome | { "type": "scene" } & Update | { "type": "done" } & Done | { "type": "refused", id: number | null, reason: string, offers: Array<OfferId>, faces?: { [key in string]: Face },
/**
 * An offer's choices have lower numbers than it has. A number may be defined again, for another offer.
 */
defined?: { [key in string]: Offer }, } | { "type": "log", place: LogPlace, lines: Array<Line>,
/**
 * Where the lines before these can be asked for, unless they are the latest or the first of all.
 */
earlier: LogCursor | null, } | { "type": "present", people: Array<Person>, } | { "type": "drag", who: number, name: string, drag: Drag | null, } | { "type": "pictures", addresses: Array<string>, } | { "type": "pong" } | { "type": "ended", reason: string, };

/**
 * Somewhere that cards can go.
 */
export type Spot = { "pile": PileId } | { "seat": number };

export type Stage = "lobby" | "playing" | "over";

export type State = "ready" | "disabled" | "chosen";

export type Status = { stage: Stage, headline: string, detail?: string, deadline?: number, resting?: boolean,
/**
 * A move has been made, so the log's last line is not of an earlier game.
 */
begun: boolean, };

/**
 * What an offer acts on, and so which cards and which mark go back with its [`Press`].
 */
export type Subject = "table" | "hand" | { "pile": PileId } | { "cards": PileId };

export type Unit = "point" | "chip";

/**
 * The first on a socket holds the whole scene. A later one leaves out what has not changed.
 */
export type Update = { title?: string, color?: string,
/**
 * It is the free table, where cards can simply be moved. In a game there are only offers.
 */
free?: boolean,
/**
 * Goes back with an offer whose subject is the table.
 */
mark?: number, status?: Status, seats?: Array<Seat>, counters?: Array<Counter>, hand?: Hand | null, notes?: Array<Note>, offers?: Array<OfferId>, piles?: Array<ListedPile>, sheet?: ScoreSheet, result?: Array<Rank>,
/**
 * Those since the update before, oldest first.
 */
moments?: Array<Moment>,
/**
 * What led here from the update before.
 */
motions?: Array<Motion>, faces?: { [key in string]: Face },
/**
 * An offer's choices have lower numbers than it has. A number may be defined again, for another offer.
 */
defined?: { [key in string]: Offer }, };

/**
 * Any `count` of the cards at these positions.
 */
export type Uses = { count: number, among: Array<number>, };

export type Welcome = {
/**
 * Whom the session plays as.
 */
name: string,
/**
 * Which table this is, such as `#cards`, if that is known.
 */
channel?: string,
/**
 * Milliseconds since 1970, by the server's clock.
 */
now: number, };

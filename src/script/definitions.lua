---@meta
-- The names that a Cutdeck game file can use, for an editor's completion. docs/game-reference.md explains them.
-- It is never run. An editor with the Lua language server reads it when this folder is open.

---@class Card
---@field name string
---@field text string?
---@field rank string? "2" to "10", "J", "Q", "K" or "A", or the card's own
---@field suit string? In lower case, such as "hearts"
---@field low integer? 1 for an ace, up to 13 for a king
---@field high integer? 2 for a two, up to 14 for an ace
---@field red boolean?
---@field kind string?
---@field tags string[]
---@field copy integer Which of the cards that are alike it is, from 1
---@field pack integer
---@field [string] any

---@class Zone: { [integer]: Card } Its top card is last.
---@field name string
---@field owner Seat|Team?

---@class Seat
---@field number integer
---@field hand Zone
---@field left Seat
---@field right Seat
---@field partner Seat?
---@field team Team?
---@field score integer
---@field away boolean
---@field eliminated boolean
---@field out boolean? Set it to put the seat out of this round
---@field [string] any

---@class Team
---@field number integer
---@field seats Seat[]
---@field score integer
---@field [string] any

---@alias Cards Card|Card[]|Zone
---@alias Seats Seat|Team|(Seat|Team)[]
---@alias Sentence string|any[] Such as { "Pass to {}", seat }
---@alias Test table|fun(item: any): any
---@alias Key string|fun(item: any): any
---@alias Landing { face: "up"|"down"?, column: integer?, row: integer?, bottom: boolean? }
---@alias Asking fun(seat: Seat): string?, Sentence?, any[]?, table?

---@type Seat[]
seats = {}
---@type Team[]
teams = {}
---@type Seat
dealer = {}
---@type Seat
eldest = {}
---@type Zone
deck = {}
---@type table<string, any>
state = {}
---@type table<string, any>
options = {}
---@type string[]
SUITS = {}
---@type table<string, string>
SYMBOLS = {}

---@param declaration table
function game(declaration) end

---@param seat Seat
---@param name string
---@param prompt Sentence
---@param choices any[]
---@param how table? count, least, most, verb, labels, to, default, secret, back, always, interrupts
---@return any answer, Seat who
function ask(seat, name, prompt, choices, how) end

---@param who Seat[]
---@param asking Asking
---@param how { title: Sentence?, secret: boolean? }?
---@return table<Seat, any>
function ask_all(who, asking, how) end

---@param who Seat[]
---@param asking Asking
---@param how { seconds: integer?, title: Sentence?, pass: string?, continues: boolean? }?
---@return any answer, Seat? who
function ask_first(who, asking, how) end

---@type fun(seconds: integer?, title: Sentence?)
function pause(seconds, title) end
---@type fun(cards: Cards, zone: Zone, how: Landing?)
function move(cards, zone, how) end
---@type fun(zone: Zone)
function shuffle(zone) end
---@type fun(most: integer): integer
function random(most) end
---@type fun(cards: Cards, to: Seats?)
function show(cards, to) end
---@type fun(cards: Cards)
function hide(cards) end
---@type fun(cards: Cards, text: string?)
function mark(cards, text) end
---@type fun(card: Card): string?
function mark_of(card) end
---@type fun(card: Card): Zone, integer?, integer?
function place_of(card) end
---@type fun(card: Card, from: Seat?): boolean
function is_hidden(card, from) end

---@type fun(sentence: string, ...)
function say(sentence, ...) end
---@type fun(sentence: string, ...)
function announce(sentence, ...) end
---@type fun(cards: Cards, sentence: string, ...)
function moment(cards, sentence, ...) end
---@type fun(to: Seats, sentence: string, ...)
function whisper(to, sentence, ...) end
---@type fun(sentence: string?, ...)
function status(sentence, ...) end
---@type fun(heading: string, sentence: string?, ...)
function note(heading, sentence, ...) end

---@type fun(who: Seats, points: integer)
function score(who, points) end
---@type fun(who: Seats)
function eliminate(who) end
function settle() end
function end_round() end
---@type fun(winners: Seats?)
function finish(winners) end

---@type fun(how_many: integer?, zone_name: string?, how: Landing?)
function deal(how_many, zone_name, how) end
---@type fun(seat: Seat, how_many: integer?): Card[]
function draw(seat, how_many) end
---@type fun(from: Zone, how_many: integer, to: Zone, how: Landing?): Card[]
function take(from, how_many, to, how) end
---@type fun(zone: Zone): Card?
function turn_up(zone) end
---@type fun(pile: Zone)
function refill(pile) end
---@type fun(one: Seat, other: Seat)
function swap_hands(one, other) end
---@type fun(seat: Seat): Card[]
function unseen(seat) end

---@type fun(seat: Seat): boolean
function is_in(seat) end
---@type fun(seat: Seat): Seat[]
function clockwise(seat) end
---@type fun(seat: Seat): Seat[]
function others(seat) end
---@type fun(seat: Seat): Seat
function left_of(seat) end
---@type fun(seat: Seat): Seat
function right_of(seat) end

---@type fun(leader: Seat, rules: table?): Seat, Card[]
function play_trick(leader, rules) end
---@type fun(rules: table?): Card?, integer
function winning(rules) end
---@type fun(card: Card, rules: table?): boolean
function beats(card, rules) end
---@type fun(cards: Card[], rules: table?): Card[]
function in_suits(cards, rules) end
---@type fun(seat: Seat, wants: boolean, rules: table?): fun(card: Card): number
function trick_sense(seat, wants, rules) end
---@type fun(cards: Card[]): Card[][]
function melds_in(cards) end
---@type fun(cards: Card[], value: Key, melds: Card[][]?): number, Card[][][]
function best_melds(cards, value, melds) end
---@type fun(cards: Card[], size: integer?): Card[][]
function sets_in(cards, size) end

---@type fun(list: any[]): any
function top(list) end
---@type fun(list: any[]): any[]
function copy(list) end
---@type fun(...: any[]): any[]
function join(...) end
---@type fun(first: integer, last: integer, step: integer?): integer[]
function range(first, last, step) end
---@type fun(list: any[], how_many: integer): any[]
function first(list, how_many) end
---@type fun(list: any[], key: Key): any[]
function map(list, key) end
---@type fun(list: any[], test: Test): any[]
function filter(list, test) end
---@type fun(list: any[], test: Test): any[]
function prefer(list, test) end
---@type fun(list: any[], test: Test): any, integer?
function find(list, test) end
---@type fun(list: any[], test: Test): integer
function count(list, test) end
---@type fun(list: any[], test: Test): boolean
function any(list, test) end
---@type fun(list: any[], test: Test): boolean
function all(list, test) end
---@type fun(list: any[], item: any): boolean
function contains(list, item) end
---@type fun(list: any[], unwanted: any[]): any[]
function without(list, unwanted) end
---@type fun(list: any[], key: Key?): number
function sum(list, key) end
---@type fun(list: any[], key: Key?): any, any
function highest(list, key) end
---@type fun(list: any[], key: Key?): any, any
function lowest(list, key) end
---@type fun(list: any[], key: Key?): any[]
function sorted(list, key) end
---@type fun(list: any[], key: Key): any[][]
function groups(list, key) end
---@type fun(list: any[], least: integer, most: integer?): any[][]
function subsets(list, least, most) end
---@type fun(list: any[]): any[]
function shuffled(list) end

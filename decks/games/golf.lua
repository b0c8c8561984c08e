game {
  name = "Golf", players = "2-8", minutes = 20, color = "#229954", cover = { "Kc", "2h" },
  description = "Swap the cards of your grid for lower ones. Two of a rank in a column count nothing.",
  deck = "Standard with Jokers", packs = 2, lowest_wins = true, search = false,
  zones = { { "deck" }, { "discards", shape = "pile" }, { "drawn" }, { "grid", each = "seat", shape = "grid" } },
  counters = { "showing" },
  options = {
    { "rounds", label = "Length", format = "{} rounds", choices = { 3, 5, 9 }, default = 5 },
    { "size", label = "Grid", format = "{} cards", choices = { 4, 6, 9 }, default = 6 },
    { "last_turn", label = "One last turn" },
    { "jokers" },
    { "flip", label = "A discard turns one up" },
  },
  rules = [[
    You have a grid of face-down cards, which nobody may look at. Turn up two to begin. The lowest total is best.
    **A turn.** Take the top card of the stock or of the discards, and put it face up in place of any card of your grid,
    which is discarded. A card from the stock may instead be discarded at once.
    **The round ends** as soon as somebody's cards are all face up, or after 25 turns each.
    **Counting.** An ace is 1, a two is minus 2, a jack or queen 10, a king 0, and the others their number. A column of
    one rank counts 0.
    **House rules** can give the others one last turn, add jokers that count minus 2, and have you turn a card up when
    you discard the one that you drew.
  ]],
}

function uses(card)
  local packs = #seats * options.size > 24 and 2 or 1
  return card.pack <= packs and (card.rank ~= "Joker" or options.jokers)
end

local VALUES = { ["2"] = -2, Joker = -2, J = 10, Q = 10, K = 0 }
local function value(card) return VALUES[card.rank] or card.low end
local function is_face_down(card) return is_hidden(card) end
local function column_of(card) return (select(2, place_of(card))) end

local function column_total(cards, unknown)
  local is_matched = not any(cards, is_face_down) and all(cards, { rank = cards[1].rank })
  return is_matched and 0 or sum(cards, function(card) return is_face_down(card) and unknown or value(card) end)
end

-- Face-down cards count nothing yet.
local function total(seat)
  return sum(groups(seat.grid, column_of), function(cards) return column_total(cards, 0) end)
end

local function turn_one_up(seat)
  return "flip", "Turn up one of your cards", filter(seat.grid, is_face_down), { verb = "Turn up" }
end

function round()
  local columns = options.size == 4 and 2 or 3
  for at = 0, options.size - 1 do
    deal(1, "grid", { face = "down", column = at % columns + 1, row = math.floor(at / columns) + 1 })
  end
  turn_up(discards)
  for _ = 1, 2 do
    for seat, card in pairs(ask_all(seats, turn_one_up, { title = "Turning up two cards" })) do
      show(card)
      say("{} turned up {}.", seat, card)
      seat.showing = total(seat)
    end
  end
  state.turns_left = 25 * #seats
end

local function count_up()
  for _, seat in ipairs(seats) do
    show(seat.grid)
    seat.showing = total(seat)
    score(seat, seat.showing)
  end
  say("All the cards were turned up.")
  pause(15, "Counting up")
  state.rounds = (state.rounds or 0) + 1
  if state.rounds == options.rounds then finish() end
  end_round()
end

function turn(seat)
  refill(discards)
  local labels = { [deck] = "Draw", [discards] = { "Take {}", top(discards) } }
  local pile = ask(seat, "draw", "Take a card", { deck, discards }, { labels = labels })
  local card = take(pile, 1, drawn)[1]
  say(pile == deck and "{} drew {}." or "{} took {}.", seat, card)

  local choices = join(seat.grid, pile == deck and { discards } or {})
  labels = { [discards] = "Discard it" }
  local old = ask(seat, "swap", { "Tap the card that {} replaces", card }, choices, { verb = "Replace", labels = labels })
  if old ~= discards then
    local _, column, row = place_of(old)
    move(old, discards)
    move(card, seat.grid, { column = column, row = row })
    say("{} put {} in place of {}.", seat, card, old)
  else
    move(card, discards)
    say("{} discarded {}.", seat, card)
    if options.flip and any(seat.grid, is_face_down) then show(ask(seat, turn_one_up(seat))) end
  end

  seat.showing, state.turns_left = total(seat), state.turns_left - 1
  if not any(seat.grid, is_face_down) then
    state.turns_left = math.min(state.turns_left, options.last_turn and #seats - 1 or 0)
  end
  if state.turns_left == 0 then count_up() end
end

advice = {}

local UNKNOWN = 5

-- The points saved by putting a card in another's place. Going out while behind is a loss in itself.
local function saving(seat, card, old)
  local column = filter(seat.grid, function(other) return column_of(other) == column_of(old) end)
  local saved = column_total(column, UNKNOWN) - column_total(join(without(column, { old }), { card }), UNKNOWN)
  if not is_face_down(old) or count(seat.grid, is_face_down) > 1 then return saved end
  local _, rival = lowest(others(seat), function(other) return total(other) + UNKNOWN * count(other.grid, is_face_down) end)
  return saved + (total(seat) + UNKNOWN - saved < rival and 5 or -3)
end

function advice.draw(seat)
  local _, best = highest(seat.grid, function(old) return saving(seat, top(discards), old) end)
  return function(pile) return pile == deck and 2.5 or best end
end

function advice.swap(seat)
  return function(old) return old == discards and -0.5 or saving(seat, drawn[1], old) end
end

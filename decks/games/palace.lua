game {
  name = "Palace", players = "2-5", minutes = 20, color = "#7d3c98", cover = { "Ts", "2d" },
  description = "Play equal or higher, or take the pile. Your last three cards are played blind.",
  zones = {
    { "deck" }, { "pile", shape = "pile" }, { "burnt", shape = "none" }, { "palace", each = "seat", shape = "grid" },
  },
  counters = { "to_beat" }, dealer = false, search = false,
  options = {
    { "rounds", label = "Length", choices = { { 1, "one round" }, 2, 4 }, format = "{} rounds", default = 2 },
    { "sevens", label = "Seven or lower" },
    { "threes", label = "Threes are see-through" },
    { "eights", label = "Eights skip" },
    { "chance", label = "Try the stock" },
  },
  rules = [[
    Do not be the last with cards. You have three face down, three face up on them, and three in hand.
    **A turn.** Play one or more cards of one rank, equal to or above the top of the pile, and draw back up to three.
    Or take the whole pile into your hand. Aces are high, and suits do not matter.
    **Twos** go on anything, and anything goes on them.
    **Tens** go on anything and burn the pile, and so do four of a rank in a row. You then play again.
    **With no hand left**, play your face-up cards. After those, play the face-down ones blind: if one does not fit,
    you take it and the pile.
    **The last** with cards loses the round, and the others gain 1. After 300 turns, whoever has the most cards loses.
    **House rules** can ask for seven or lower after a seven, let a three go on anything and leave the card beneath to
    be beaten, make an eight skip a player, and let you try the top of the stock in place of taking the pile.
  ]],
}

local function is_face_up(card) return not is_hidden(card) end
local function is_special(card) return card.rank == "2" or card.rank == "10" or options.threes and card.rank == "3" end
local function worth(card) return card.high + (is_special(card) and 15 or 0) end
local function cards_left(seat) return #seat.hand + #seat.palace end

function arrange(seat) return sorted(seat.hand, worth) end

local function to_beat()
  return top(options.threes and filter(pile, function(card) return card.rank ~= "3" end) or pile)
end

local function fits(card)
  local last = to_beat()
  if not last or is_special(card) or last.rank == "2" then return true end
  if options.sevens and last.rank == "7" then return card.high <= 7 end
  return card.high >= last.high
end

function round()
  deal(3, "palace", { face = "down" })
  deal(6)
  local chosen = ask_all(seats, function(seat)
    return "lay", "Choose three cards to lie face up, for later", seat.hand, { count = 3, verb = "Lay up" }
  end, { title = "Building the palaces" })
  for seat, cards in pairs(chosen) do
    for column, card in ipairs(cards) do move(card, seat.palace, { column = column }) end
  end
  state.turns = 0
  local starter = lowest(clockwise(eldest), function(seat) return math.min(15, (select(2, lowest(seat.hand, worth)))) end)
  announce("{} has the lowest card, and starts.", starter)
  return starter
end

local function end_with(losers)
  say("{} lost the round.", losers)
  for _, seat in ipairs(seats) do score(seat, contains(losers, seat) and 0 or 1) end
  state.rounds = (state.rounds or 0) + 1
  if state.rounds == options.rounds then finish() end
  end_round()
end

local function take_the_pile(seat)
  say("{} took the pile of {}.", seat, #pile)
  move(pile, seat.hand)
  return left_of(seat)
end

-- Returns whose turn is next.
local function play(seat, cards)
  local does_fit = fits(cards[1])
  move(cards, pile)
  say(does_fit and "{} played {}." or "{} tried {}, which does not fit.", seat, cards)
  if not does_fit then return take_the_pile(seat) end
  draw(seat, 3 - #seat.hand)
  seat.out = cards_left(seat) == 0
  if seat.out then say("{} is out, and safe.", seat) end
  if cards[1].rank == "10" or #pile >= 4 and all(table.move(pile, #pile - 3, #pile, 1, {}), { rank = cards[1].rank }) then
    moment(cards, "🔥 {} burnt the pile.", seat)
    move(pile, burnt)
    return clockwise(seat)[1]
  end
  return options.eights and cards[1].rank == "8" and left_of(left_of(seat)) or left_of(seat)
end

local function move_for(seat)
  local known = #seat.hand > 0 and seat.hand or filter(seat.palace, is_face_up)
  if #known == 0 then
    return play(seat, { ask(seat, "blind", "Play a card blind", seat.palace, { verb = "Play", to = pile, always = true }) })
  end
  local choices = join(sets_in(filter(sorted(known, worth), fits)), #pile > 0 and { pile } or {})
  if options.chance and #deck > 0 and #pile > 0 then table.insert(choices, deck) end
  local labels = { [pile] = { "Take the pile ({})", #pile }, [deck] = "Try the stock" }
  local choice = ask(seat, "play", "Your turn", choices, { to = pile, labels = labels })
  if choice == deck then return play(seat, { top(deck) }) end
  if choice ~= pile then return play(seat, choice) end
  if #seat.hand == 0 then
    move(ask(seat, "add", "Choose a face-up card to take with it", known, { verb = "Take", back = true }), pile)
  end
  return take_the_pile(seat)
end

function turn(seat)
  state.to_beat = to_beat() ~= top(pile) and to_beat() or nil
  local next_up = move_for(seat)
  local still_in = clockwise(seat)
  state.turns = state.turns + 1
  if #still_in == 1 or state.turns == 300 then
    local _, most = highest(still_in, cards_left)
    end_with(filter(still_in, function(other) return cards_left(other) == most end))
  end
  return next_up
end

advice = {}

function advice.lay() return worth end

function advice.add()
  return function(card) return -worth(card) end
end

-- The lowest cards go first and together, and the best are spent one at a time.
function advice.play()
  return function(choice)
    if choice == pile or choice == deck then return choice == pile and -100 or -60 end
    local is_precious = #deck > 0 and worth(choice[1]) >= 13 or is_special(choice[1])
    return -worth(choice[1]) + #choice * (is_precious and -0.2 or 0.2)
  end
end

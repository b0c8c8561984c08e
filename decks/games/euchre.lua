game {
  name = "Euchre", players = 4, teams = 2, minutes = 20, color = "#8e44ad", cover = { "Jh", "Jd" },
  description = "Five quick tricks with a partner, in which the jacks are the highest trumps.",
  deck = "Standard with Jokers",
  zones = {
    { "trick", shape = "trick" }, { "upcard" }, { "won", each = "seat", shape = "none" }, { "aside", shape = "none" },
  },
  counters = { "trumps", "maker", "alone", "tricks" },
  options = {
    { "stick", label = "Stick the dealer" },
    { "defend", label = "Defend alone" },
    { "ordering", label = "Order partner up: alone" },
    { "joker" },
  },
  rules = [[
    You and the player opposite are partners. Each has five cards from a pack of nine to ace.
    **Trumps.** In turn, accept the suit of the card that is turned up, or pass. If somebody accepts, the dealer takes
    that card in exchange for another. If all pass, each may name another suit.
    **The bowers.** The jack of trumps is the highest card. The other jack of that colour is next, and counts as a
    trump. Then come ace, king, queen, ten and nine.
    **Tricks.** Each player adds a card, of the suit led if they can. The highest trump takes the trick, or else the
    highest card of the suit led.
    **Scoring.** The team that chose trumps gains 1 for three or four tricks and 2 for all five, or 4 if its maker
    played alone. With fewer than three, the others gain 2. The first team to 10 takes the match.
    **House rules** can forbid the dealer to pass twice, let a defender play alone for 4, make whoever orders up their
    partner play alone, and add a joker as the highest trump.
  ]],
}

local TWIN = { clubs = "spades", spades = "clubs", diamonds = "hearts", hearts = "diamonds" }

function uses(card)
  return card.high and card.high >= 9 or options.joker and card.name == "Red Joker"
end

local function suit_under(card, trumps)
  return (not card.suit or card.rank == "J" and TWIN[card.suit] == trumps) and trumps or card.suit
end

local function power_under(card, trumps)
  if card.rank ~= "J" or suit_under(card, trumps) ~= trumps then return card.high or 17 end
  return card.suit == trumps and 16 or 15
end

local RULES = {
  suit = function(card) return suit_under(card, state.trumps) or "joker" end,
  power = function(card) return power_under(card, state.trumps) end,
}

function arrange(seat) return in_suits(seat.hand, RULES) end

local function call_trumps(suits, prompt, is_last_chance)
  for _, seat in ipairs(clockwise(eldest)) do
    local choices = is_last_chance and seat == dealer and options.stick and suits or join(suits, { "pass" })
    local answer = ask(seat, "trump", prompt, choices, { default = "pass" })
    if answer ~= "pass" then
      state.trumps, seat.maker = answer, true
      say("{} made {} trumps.", seat, answer)
      return seat
    end
    say("{} passed.", seat)
  end
end

local function exchange(card)
  local put_down = ask(dealer, "discard", { "Discard a card, and take {}", card }, dealer.hand)
  move(put_down, deck, { bottom = true })
  move(card, dealer.hand)
  say("{} took {}.", dealer, card)
end

local function go_alone(seat, must)
  local labels = { [true] = "Play alone", [false] = "With my partner" }
  if must or ask(seat, "alone", "Play without your partner?", { false, true }, { labels = labels, default = false }) then
    seat.alone, seat.partner.out = true, true
    say("{} plays alone.", seat)
  end
end

function round()
  deal(5)
  local card = turn_up(upcard)
  local offered = card.suit or "spades"
  local maker = call_trumps({ offered }, { "Make {} trumps? {} would take {}", offered, dealer, card })
  local was_ordered = maker and maker.partner == dealer
  if maker then
    exchange(card)
  else
    move(card, aside)
    maker = call_trumps(without(SUITS, { offered }), "Name trumps, or pass", true)
    if not maker then return say("Everyone passed, so the deal moves on.") end
  end
  go_alone(maker, was_ordered and options.ordering)
  for _, seat in ipairs(options.defend and { maker.left, maker.right } or {}) do
    if not seat.out then go_alone(seat) end
  end

  local leader, made, lost = eldest, 0, 0
  for _ = 1, 5 do
    if lost >= 3 or made >= 3 and lost > 0 then settle() end
    leader = play_trick(leader, RULES)
    leader.tricks = (leader.tricks or 0) + 1
    if leader.team == maker.team then made = made + 1 else lost = lost + 1 end
  end

  if made < 3 then
    say("{} were euchred.", maker.team)
    score(maker.left, (maker.left.alone or maker.right.alone) and 4 or 2)
  else
    score(maker, made < 5 and 1 or maker.alone and 4 or 2)
  end
  if highest(teams, "score").score >= 10 then finish() end
end

advice = {}

-- Roughly the tricks that some cards will take.
local function strength(cards, trumps)
  return sum(cards, function(card)
    local power = power_under(card, trumps)
    if suit_under(card, trumps) ~= trumps then return power == 14 and 0.55 or power == 13 and 0.1 or 0 end
    return power >= 16 and 1 or power == 15 and 0.85 or 0.4 + (power - 9) * 0.06
  end)
end

function advice.trump(seat)
  return function(suit)
    if suit == "pass" then return 2.15 end
    local share = seat == dealer and 0.9 or seat.partner == dealer and 0.45 or -0.45
    return strength(seat.hand, suit) + share * strength(upcard, suit)
  end
end

function advice.discard(seat)
  return function(card)
    local suit = count(seat.hand, function(held) return RULES.suit(held) == RULES.suit(card) end)
    return -20 * strength({ card }, state.trumps) - suit - RULES.power(card) / 10
  end
end

function advice.alone(seat) return strength(seat.hand, state.trumps) >= 3 end

function advice.play(seat)
  local sense, is_maker = trick_sense(seat, true, RULES), seat.maker or seat.partner.maker
  return function(card)
    local draws_trumps = #trick == 0 and is_maker and RULES.suit(card) == state.trumps and RULES.power(card) >= 15
    return sense(card) + (draws_trumps and 4 or 0)
  end
end

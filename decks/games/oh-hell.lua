game {
  name = "Oh Hell", players = "3-7", minutes = 20, color = "#d35400", cover = { "7d", "Ac" },
  description = "Bid exactly how many tricks you will take, with one card fewer each round.",
  zones = {
    { "trick", shape = "trick" }, { "upcard", label = "Trumps" }, { "aside", shape = "none" },
    { "won", each = "seat", shape = "none" },
  },
  counters = { "trumps", "tricks" },
  options = {
    { "largest", label = "Largest hand", format = "{} cards", choices = { 5, 7, 10 }, default = 7 },
    { "up_again", label = "Down and up again" },
    { "hook", label = "Dealer's bid limited", default = true },
    { "miss", label = "A missed bid",
      choices = { { "tricks", "scores its tricks" }, { "nothing", "scores nothing" }, { "loss", "loses points" } } },
  },
  rules = [[
    Each round deals one card fewer, and turns up a card whose suit is trumps.
    **Bids.** In turn, say exactly how many tricks you will take. The dealer bids last, and may not make the bids add
    up to the number of tricks, so somebody must go wrong.
    **Tricks.** Each player adds a card, of the suit led if they can. The highest trump takes the trick, or else the
    highest card of the suit led. Its taker leads next. Aces are high.
    **Scoring.** You gain 1 for each trick, and 10 more for taking exactly what you bid. After the last round, the
    highest score is best.
  ]],
}

function arrange(seat) return in_suits(seat.hand) end

local function taken(seat) return #seat.won / #seats end
local function show_tricks(seat) seat.tricks = ("%d of %d"):format(taken(seat), seat.bid) end

function round(number)
  local largest = math.min(options.largest, math.floor(51 / #seats))
  local size, total = math.abs(largest - number) + 1, 0
  deal(size)
  state.trumps = turn_up(upcard).suit

  for _, seat in ipairs(clockwise(eldest)) do
    local barred = seat == dealer and options.hook and size >= total and { size - total } or {}
    local prompt = barred[1] and { "How many tricks? The dealer may not bid {}", barred[1] }
    seat.bid = ask(seat, "bid", prompt or "How many tricks will you take?", without(range(0, size), barred))
    total = total + seat.bid
    say("{} bid {}.", seat, seat.bid)
    show_tricks(seat)
  end

  -- Left on the table, it would look like a part of the trick.
  move(upcard, aside)
  local leader = eldest
  for _ = 1, size do
    leader = play_trick(leader)
    show_tricks(leader)
  end

  for _, seat in ipairs(seats) do
    local misses = { tricks = taken(seat), nothing = 0, loss = -math.abs(taken(seat) - seat.bid) }
    score(seat, taken(seat) == seat.bid and 10 + seat.bid or misses[options.miss])
  end
  if number == (options.up_again and 2 * largest - 1 or largest) then finish() end
end

-- Two functions of a card in this seat's hand: how likely it is to stay the best in a trick with so many still to play, and to
-- take a trick later on.
local function chances(seat)
  local hidden, left = unseen(seat), { clubs = {}, diamonds = {}, spades = {}, hearts = {} }
  for _, card in ipairs(hidden) do table.insert(left[card.suit], card.high) end
  local function holds(card, led, rivals)
    local higher, high, follows, void = 0, card.high, #left[led], (1 - #left[led] / #hidden) ^ #seat.hand
    for _, other in ipairs(left[card.suit]) do higher = higher + (other > high and 1 or 0) end
    local ruffs = led == state.trumps and 0 or card.suit == led and #left[state.trumps] or higher
    local beaten = (card.suit == led and (1 - void) * higher / math.max(1, follows) or 0)
      + void * ruffs / math.max(1, #hidden - follows)
    return (1 - beaten) ^ rivals
  end
  return holds, function(card)
    local led = holds(card, card.suit, #seats - 1) ^ 0.7
    return card.suit == state.trumps and 0.15 + 0.85 * led or 0.22 * led
  end
end

advice = {}

function advice.bid(seat)
  local tricks = sum(seat.hand, select(2, chances(seat))) + 0.1
  return function(bid) return -36 * math.abs(bid - tricks) end
end

-- A card is as good as the chance that the rest of the hand then takes just the tricks that are missing.
function advice.play(seat)
  local holds, later = chances(seat)
  local missing, odds, mean, spread = seat.bid - taken(seat), {}, 0, 0.4
  for _, card in ipairs(seat.hand) do
    odds[card] = later(card)
    mean, spread = mean + odds[card], spread + odds[card] * (1 - odds[card])
  end
  return function(card)
    local now = beats(card) and holds(card, (trick[1] or card).suit, #seats - 1 - #trick) or 0
    local rest, wide = mean - odds[card], spread - odds[card] * (1 - odds[card])
    local function likely(more) return more < 0 and 0 or 0.6 ^ ((more - rest) ^ 2 / wide) / wide ^ 0.5 end
    return 150 * (now * likely(missing - 1) + (1 - now) * likely(missing) + 0.08 * (now + rest))
  end
end

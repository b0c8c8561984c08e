game {
  name = "Oh Hell", players = "3-7", minutes = 20, color = "#d35400", cover = { "7d", "Ac" },
  description = "Bid exactly how many tricks you will take, with one card fewer each round.",
  zones = { { "trick", shape = "trick" }, { "upcard", label = "Trumps" }, { "won", each = "seat", shape = "none" } },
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
    local bids = without(range(0, size), seat == dealer and options.hook and { size - total } or {})
    seat.bid = ask(seat, "bid", "How many tricks will you take?", bids)
    total = total + seat.bid
    say("{} bid {}.", seat, seat.bid)
    show_tricks(seat)
  end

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

advice = {}

function advice.bid(seat)
  local tricks = sum(seat.hand, function(card)
    if card.suit == state.trumps then return 0.35 + card.high * card.high / 300 end
    return card.high == 14 and 0.7 or card.high == 13 and 0.4 or card.high == 12 and 0.15 or 0
  end)
  return function(bid) return -math.abs(bid - tricks * (4 / #seats) ^ 0.5) end
end

function advice.play(seat) return trick_sense(seat, taken(seat) ~= seat.bid) end

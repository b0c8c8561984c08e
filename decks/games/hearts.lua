game {
  name = "Hearts", players = 4, minutes = 30, color = "#c0392b", cover = { "Qs", "Ah" },
  description = "Dodge the hearts and the queen of spades, or take them all. The lowest score is best.",
  lowest_wins = true, dealer = false,
  zones = { { "trick", shape = "trick" }, { "won", each = "seat", shape = "none" } },
  counters = { "hearts", "took" },
  options = {
    { "target", label = "Length", format = "to {} points", default = 100,
      choices = { { 1, "one hand" }, 25, 50, 75, 100 } },
    { "jack", label = "Jack of diamonds" },
    { "passing", default = true },
    { "moon", label = "A moon", choices = { { "add", "adds to the others" }, { "take", "takes 26 off" } } },
  },
  rules = [[
    Avoid taking points. Each heart is 1 and the queen of spades is 13. When somebody reaches the target, the lowest
    score is best; a tie for it plays another hand.
    **Passing.** First pass three cards: to the left, next hand to the right, then across, and then not at all.
    **Tricks.** The two of clubs leads. Each player adds a card, of the same suit if they can. The highest card of that
    suit takes all four and leads next. Aces are high.
    **Points** may not be played on the first trick, nor a heart led until a heart or the queen has been played, unless
    you hold nothing else.
    **Shooting the moon.** Take all 26, and you score none while the others get 26 each.
    **Jack of diamonds**, if it is on, takes 10 points off for whoever takes it.
  ]],
}

local PASSES = { { "left", "left" }, { "right", "right" }, { "across", "left", "left" } }

local function is_queen(card) return card.rank == "Q" and card.suit == "spades" end
local function is_jack(card) return options.jack and card.rank == "J" and card.suit == "diamonds" end
local function points(card) return is_queen(card) and 13 or card.suit == "hearts" and 1 or 0 end
local function is_opener(card) return card.rank == "2" and card.suit == "clubs" end

local function pass(way)
  local function receiver(seat) return way[3] and seat[way[2]][way[3]] or seat[way[2]] end
  local passed = ask_all(seats, function(seat)
    return "pass", { "Pass three cards to {}", receiver(seat) }, seat.hand, { count = 3 }
  end, { title = "Passing " .. way[1] })
  for seat, cards in pairs(passed) do
    move(cards, receiver(seat).hand)
    whisper(seat, "You passed {} to {}.", cards, receiver(seat))
  end
  say("Everyone passed three cards {}.", way[1])
end

local RULES = {
  legal = function(seat, cards)
    if #seat.hand == 13 then
      return prefer(prefer(cards, is_opener), function(card) return points(card) == 0 end)
    elseif #trick == 0 and state.hearts ~= "broken" then
      return prefer(cards, function(card) return card.suit ~= "hearts" end)
    end
    return cards
  end,
}

function round(number)
  deal(13)
  state.hearts = "not broken"
  if options.passing and number % 4 > 0 then pass(PASSES[number % 4]) end

  local leader = find(seats, function(seat) return any(seat.hand, is_opener) end)
  announce("{} has the two of clubs.", leader)
  local left = options.jack and 27 or 26
  for _ = 1, 13 do
    if left == 0 then settle() end
    local taker, cards = play_trick(leader, RULES)
    local taken = sum(cards, points)
    if taken > 0 then state.hearts, taker.took = "broken", (taker.took or 0) + taken end
    leader, left = taker, left - taken - count(cards, is_jack)
  end

  local shooter = find(seats, { took = 26 })
  if shooter then moment(filter(shooter.won, is_queen), "🌙 {} shot the moon!", shooter) end
  for _, seat in ipairs(seats) do
    local took = seat.took or 0
    if shooter then took = options.moon == "add" and 26 - took or -took end
    score(seat, took - 10 * count(seat.won, is_jack))
  end
  local _, best = lowest(seats, "score")
  local is_long_enough = options.target == 1 or highest(seats, "score").score >= options.target
  if is_long_enough and count(seats, { score = best }) == 1 then finish() end
end

-- Computers count the cards, duck what they can, and shed what is dangerous.
advice = {}

local function counting(seat)
  local out = unseen(seat)
  local is_queen_out = any(out, is_queen)
  -- Roughly the points that keeping a card will cost, and the share of its suit that it beats.
  return function(card)
    local suit, lower, guards = 0, 0, 0
    for _, other in ipairs(out) do
      if other.suit == card.suit then suit, lower = suit + 1, lower + (other.high < card.high and 1 or 0) end
    end
    for _, held in ipairs(seat.hand) do
      if held.suit == card.suit and held.high < card.high then guards = guards + 1 end
    end
    local height, is_spade = lower / math.max(suit, 1), card.suit == "spades" and is_queen_out
    local weight = is_spade and (card.high > 12 and 6 or 0.4) or card.suit == "hearts" and 2.4 or 2
    return is_queen(card) and 9 / (1 + guards / 4) or weight * height / (1 + guards / 3), height, suit, is_queen_out
  end
end

function advice.pass(seat)
  return counting(seat)
end

function advice.play(seat)
  local weigh = counting(seat)
  return function(card)
    local burden, height, suit, is_queen_out = weigh(card)
    if is_jack(card) then burden = -3 end
    if not beats(card) then return is_queen(card) and 60 or burden end
    local later, void = 3 - #trick, (2 / 3) ^ suit
    local risk = void * (is_queen_out and 3 or 0.7) + (card.suit == "hearts" and 1 - void or 0)
    if #seat.hand == 13 then risk = 0 end
    if is_queen_out and card.suit == "spades" and card.high > 12 then risk = risk + 4 end
    local stake = sum(trick, points) + points(card) + later * risk - 10 * count(trick, is_jack)
    return burden - 1.5 * (stake + 0.2) * (void + (1 - void) * height ^ 0.7) ^ later
  end
end

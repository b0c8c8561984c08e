game {
  name = "Cribbage", players = "2-4", best = 2, teams = { [4] = 2 }, minutes = 25, color = "#8b5a2b",
  description = "Make fifteens, pairs and runs, as you play and in your hand, in a race to 121.",
  cover = { "5c", "Jd" },
  zones = {
    { "starter" }, { "pile", label = "In play" }, { "crib", seen_by = "nobody" }, { "played", each = "seat" },
  },
  counters = { "total" }, tallies = { "games" },
  options = {
    { "target", label = "Length", format = "to {}", choices = { 121, 61 } },
    { "skunk", label = "Skunks, to two games" },
    { "muggins" },
  },
  rules = [[
    Aces count 1 and court cards 10. Keep four cards, and put the rest in the **crib**, a second hand for the dealer.
    Then a **starter** is turned up. A jack gains the dealer 2.
    **The play.** Take turns to add a card to a total that may not pass 31. You gain 2 for making 15 or 31; 2, 6 or 12
    for a pair, three or four in a row; and 1 a card for a run of three or more. When nobody can go on, the last card
    gains 1 and the total starts again.
    **The show.** Each hand, and then the crib, is counted with the starter: 2 for each fifteen and each pair, 1 a card
    for each run, 4 or 5 for a flush, and 1 for the jack of the starter's suit.
    **The end** comes the moment that somebody reaches the target. Four play as partners.
    **Skunks**, if they are on, make it a match to two games. Leaving the loser more than 30 short counts as two.
    **Muggins**, if it is on, has you count for yourself. What you miss goes to the next player.
  ]],
}

local function value(card) return math.min(card.low, 10) end

function arrange(seat) return sorted(seat.hand, "low") end

local function peg(seat, points)
  score(seat, points)
  if seat.score < options.target then return end
  if not options.skunk then finish(seat.team or seat) end
  local is_skunk = lowest(seats, "score").score < options.target - 30
  local side = seat.team or seat
  side.games = (side.games or 0) + (is_skunk and 2 or 1)
  say(is_skunk and "{} took the game with a skunk." or "{} took the game.", side)
  if side.games >= 2 then finish(side) end
  for _, other in ipairs(seats) do score(other, -other.score) end
  end_round()
end

local function is_run(cards)
  local seen, low, high = {}, 13, 1
  for _, card in ipairs(cards) do
    if seen[card.low] then return false end
    seen[card.low], low, high = true, math.min(low, card.low), math.max(high, card.low)
  end
  return high - low == #cards - 1
end

-- What the last of these cards gains in the play.
local function pegging(cards)
  local total, same, run = sum(cards, value), 1, 0
  while same < #cards and cards[#cards - same].low == top(cards).low do same = same + 1 end
  for length = 3, #cards do
    if is_run(table.move(cards, #cards - length + 1, #cards, 1, {})) then run = length end
  end
  return ((total == 15 or total == 31) and 2 or 0) + same * (same - 1) + run
end

-- What a hand is worth in the show, and for what.
local function worth(hand, cut, is_crib)
  local sums, copies, pairs_, runs = { [0] = 1 }, {}, 0, 0
  for _, card in ipairs(join(hand, { cut })) do
    for total = 15, value(card), -1 do sums[total] = (sums[total] or 0) + (sums[total - value(card)] or 0) end
    pairs_, copies[card.low] = pairs_ + 2 * (copies[card.low] or 0), (copies[card.low] or 0) + 1
  end
  local length, ways = 0, 1
  for rank = 1, 14 do
    if not copies[rank] and length >= 3 then runs = length * ways end
    length, ways = copies[rank] and length + 1 or 0, copies[rank] and ways * copies[rank] or 1
  end
  local is_flush = #hand == 4 and #groups(hand, "suit") == 1
  local flush = not is_flush and 0 or cut and cut.suit == hand[1].suit and 5 or is_crib and 0 or 4
  local jack = cut and count(hand, { rank = "J", suit = cut.suit }) or 0
  local parts = { { "fifteens", 2 * (sums[15] or 0) }, { "pairs", pairs_ }, { "runs", runs }, { "a flush", flush },
    { "the jack", jack } }
  return sum(parts, 2), filter(parts, function(part) return part[2] > 0 end)
end

local function play()
  local seat, last, owners, is_stuck = eldest, nil, {}, {}
  local function holds_cards(other) return #other.hand > 0 end
  local function may_go_on(other) return holds_cards(other) and not is_stuck[other] end
  while any(seats, holds_cards) do
    state.total = sum(pile, value)
    local cards = filter(seat.hand, function(card) return state.total + value(card) <= 31 end)
    if #cards > 0 then
      local card = ask(seat, "play", { "Your turn: the total is {}", state.total }, cards, { to = pile })
      move(card, pile)
      last, owners[card], state.total = seat, seat, state.total + value(card)
      local points = pegging(pile)
      say(points > 0 and "{} played {} for {}, and pegs {}." or "{} played {} for {}.", seat, card, state.total, points)
      peg(seat, points)
    elseif may_go_on(seat) then
      is_stuck[seat] = true
      announce("{} cannot go on.", seat)
    end
    seat = seat.left
    if state.total == 31 or not any(seats, may_go_on) then
      if state.total < 31 then
        say("{} pegs 1 for the last card.", last)
        peg(last, 1)
      end
      for _, card in ipairs(pile) do move(card, owners[card].played) end
      seat, is_stuck, state.total = last.left, {}, nil
    end
  end
end

local function count_out(seat, hand, name)
  local points, parts = worth(hand, starter[1], hand == crib)
  local claimed = points
  if options.muggins then
    state.worth = points
    claimed = math.min(points, ask(seat, "count", { "What is {} with {} worth?", hand, starter }, range(0, 29)))
  end
  local reasons = map(parts, function(part) return part[2] .. " for " .. part[1] end)
  moment(join(hand, starter), points > 0 and "{}'s {}: {}. That is {}." or "{}'s {}: {}.", seat, name, reasons, points)
  note(name == "crib" and "The crib" or "Hand " .. seat.number, "{}: {}, {}", seat, hand, reasons)
  peg(seat, claimed)
  if claimed < points then
    say("Muggins! {} takes the {} that {} missed.", seat.left, points - claimed, seat)
    peg(seat.left, points - claimed)
  end
end

function round()
  deal(#seats == 2 and 6 or 5)
  local given = ask_all(seats, function(seat)
    local prompt = seat == dealer and "Choose for your own crib" or { "Choose for {}'s crib", dealer }
    return "discard", prompt, seat.hand, { count = #seat.hand - 4, to = crib }
  end, { title = "Making the crib" })
  for _, cards in pairs(given) do move(cards, crib) end
  take(deck, 4 - #crib, crib)
  say("The starter is {}.", turn_up(starter))
  if starter[1].rank == "J" then
    say("{} pegs 2 for the jack.", dealer)
    peg(dealer, 2)
  end

  play()
  for _, seat in ipairs(clockwise(eldest)) do count_out(seat, seat.played, "hand") end
  show(crib)
  count_out(dealer, crib, "crib")
  pause(15, "The show")
end

advice = {}

function advice.discard(seat)
  local sign = (seat == dealer or seat.partner == dealer) and 1 or -1
  return (highest(subsets(seat.hand, #seat.hand - 4), function(given)
    local kept, near = without(seat.hand, given), #given == 2 and math.abs(given[1].low - given[2].low) <= 2
    local hand = worth(kept) + count(kept, { low = 5 }) * 0.7 + (is_run(first(sorted(kept, "low"), 2)) and 0.3 or 0)
    return hand + sign * (worth(given) + 1.5 * count(given, { low = 5 }) + (near and 0.6 or 0))
  end))
end

function advice.play()
  return function(card)
    local total = state.total + value(card)
    local risk = (total == 5 or total == 21) and 1.2 or total < 5 and -0.4 or total < 15 and 0.4 or 0
    return pegging(join(pile, { card })) - risk + value(card) / 30
  end
end

function advice.count()
  return function(points) return points == state.worth and 0 or -100 end
end

game {
  name = "President", players = "3-7", minutes = 20, color = "#b7950b", cover = { "2s", "2h" },
  description = "Beat the last play with higher cards, and be the first with none. The last pays for it.",
  zones = { { "pile", label = "To beat" }, { "aside", shape = "none" } },
  counters = { "revolution", "passed" }, tallies = { "title" }, dealer = false, search = false,
  options = {
    { "rounds", label = "Length", format = "{} rounds", choices = { 3, 5, 10 }, default = 5 },
    { "exchange", label = "Exchange two cards" },
    { "lasting", label = "A pass lasts" },
    { "equal", label = "An equal rank skips" },
    { "revolution" },
  },
  rules = [[
    Get rid of your cards. Ranks go up from 3 through ace to 2, and suits do not matter.
    **The leader** plays one to four cards of one rank. In turn, each plays the same number of a higher rank, or
    passes. When all the others have passed, whoever played last leads anew.
    **The first out** is President and gains 2, and the second gains 1. The last is Scum, and in the next round gives
    the President their highest card, for any card in return. After the last round, the highest score is best.
    **House rules** can exchange two cards, and one between the second and the last but one; keep whoever passes out
    until the next lead; let an equal rank be played, which skips a player; and turn the ranks round for the rest of a
    round when somebody plays four of a kind.
  ]],
}

local SUIT_ORDER = { clubs = 0.1, diamonds = 0.2, hearts = 0.3, spades = 0.4 }

local function height(card) return card.rank == "2" and 15 or card.high end
local function power(card) return state.revolution and 18 - height(card) or height(card) end

function arrange(seat) return sorted(seat.hand, power) end

local function exchange(low, high, how_many)
  local best = first(sorted(low.hand, function(card) return -height(card) - SUIT_ORDER[card.suit] end), how_many)
  move(best, high.hand)
  say("{} gave {} to {}.", low, best, high)
  local back = ask(high, "give", { "Choose what to give back to {}", low }, high.hand, { count = how_many })
  move(back, low.hand)
  say("{} gave back {}.", high, back)
end

function round()
  local last = state.finished
  deal()
  state.finished, state.owner = {}, nil
  if not last then
    local leader = find(seats, function(seat) return any(seat.hand, { rank = "3", suit = "clubs" }) end)
    announce("{} has the three of clubs, and leads.", leader)
    return leader
  end
  exchange(top(last), last[1], options.exchange and 2 or 1)
  if options.exchange and #last > 3 then exchange(last[#last - 1], last[2], 1) end
  return last[1]
end

local function go_out(seat)
  seat.out = true
  table.insert(state.finished, seat)
  say("{} is out, in place {}.", seat, #state.finished)
  score(seat, math.max(0, 3 - #state.finished))
  if #clockwise(seat) > 1 then return end

  local order = join(state.finished, clockwise(seat))
  for _, other in ipairs(seats) do other.title = other == order[1] and "President" or other == top(order) and "Scum" end
  state.finished, state.rounds = order, (state.rounds or 0) + 1
  if state.rounds == options.rounds then finish((highest(order, "score"))) end
  end_round()
end

local function beats_the_pile(cards)
  return #pile == 0 or power(cards[1]) > power(pile[1]) or options.equal and power(cards[1]) == power(pile[1])
end

function turn(seat)
  local sets = filter(sets_in(sorted(seat.hand, power), #pile > 0 and #pile or nil), beats_the_pile)
  local prompt = #pile == 0 and "Lead any cards of one rank" or { "Beat {}, or pass", pile }
  local cards = ask(seat, "play", prompt, #pile == 0 and sets or join(sets, { "pass" }), { to = pile, default = "pass" })
  if cards == "pass" then
    seat.passed = true
    say("{} passed.", seat)
  else
    local skips = #pile > 0 and power(cards[1]) == power(pile[1])
    move(pile, aside)
    move(cards, pile)
    say("{} played {}.", seat, cards)
    state.owner = seat
    for _, other in ipairs(options.lasting and {} or seats) do other.passed = nil end
    if options.revolution and #cards == 4 then state.revolution = not state.revolution end
    if #seat.hand == 0 then go_out(seat) end
    if skips then
      left_of(seat).passed = true
      say("{} is skipped.", left_of(seat))
    end
  end

  local next_up = find(others(seat), function(other) return not other.passed and other ~= state.owner end)
  if next_up then return next_up end
  move(pile, aside)
  say("Nobody beat that, so {} leads.", clockwise(state.owner)[1])
  for _, other in ipairs(seats) do other.passed = nil end
  return clockwise(state.owner)[1]
end

advice = {}

function advice.give(seat)
  return function(card) return -height(card) - 4 * count(seat.hand, { rank = card.rank }) end
end

-- Low cards go first, sets stay whole, and the highest are kept until they win the lead for the last few.
function advice.play(seat)
  local plays_left = #groups(seat.hand, "rank")
  local is_urgent = any(others(seat), function(other) return #other.hand <= 2 end)
  return function(cards)
    if cards == "pass" then return is_urgent and -30 or -11 - 12 / plays_left end
    local broken = count(seat.hand, { rank = cards[1].rank }) - #cards
    if #cards == #seat.hand then return 100 end
    if plays_left == 2 and broken == 0 and power(cards[1]) == 15 then return 20 end
    return -power(cards[1]) - broken * (power(cards[1]) >= 13 and #pile > 0 and 0 or 5)
  end
end

game {
  name = "Gin Rummy", players = 2, minutes = 20, color = "#16a085", cover = { "7h", "8h", "9h" },
  description = "Draw and discard until your cards make sets and runs, and knock before the other does.",
  zones = {
    { "stock", deck = "Standard" }, { "discard", label = "Discards", shape = "pile" },
    { "melds", each = "seat" }, { "deadwood", each = "seat" },
  },
  counters = { "knock_at" }, search = false,
  options = {
    { "target", label = "Length", format = "to {} points", choices = { 50, 100, 250 }, default = 100 },
    { "oklahoma" },
    { "bonuses", choices = { { 25, "25 and 25" }, { 20, "20 and 10" } } },
    { "big_gin" },
  },
  rules = [[
    Arrange your ten cards in **melds**: three or four of a rank, or three or more in a row in one suit, with aces low.
    The rest is **deadwood**: aces count 1, court cards 10, the others their number. It is worked out for you.
    **A turn.** Take the top card of the stock or of the discards, and then discard another.
    **Knocking.** With deadwood of 10 or less you may end the round. The other player adds what they can to your melds,
    and you gain the difference in deadwood. If theirs is as low as yours, they gain it, and 25 more.
    **Gin** is no deadwood at all. It gains 25 and all of the other's.
    **Nobody scores** once the stock is down to two cards, or after 50 turns. The first to the target takes the match.
    **Oklahoma**, if it is on, takes the limit for a knock from the first card turned up.
    **Big gin**, if it is on, gains 31 for eleven melded cards.
  ]],
}

local function value(card) return math.min(card.low, 10) end
local function deadwood(cards) return (best_melds(cards, value)) end
local function melded(melds) return join(unpack(melds)) end

function arrange(seat)
  local loose, ways = best_melds(seat.hand, value)
  local melds = melded(ways[1])
  local rest = sorted(without(seat.hand, melds), "low")
  if #seat.hand == 0 then return rest end
  return join(melds, rest), "Melds: {}. Deadwood: {}.", melds, loose
end

-- The cards, and runs of cards, that would extend these melds.
local function lay_offs(cards, melds)
  local found = {}
  for _, meld in ipairs(melds) do
    if meld[1].suit ~= meld[2].suit then
      found = join(found, subsets(filter(cards, { low = meld[1].low }), 1))
    else
      for step, rank in pairs({ [-1] = meld[1].low, [1] = top(meld).low }) do
        local run = {}
        while any(cards, { suit = meld[1].suit, low = rank + step * (#run + 1) }) do
          run = join(run, filter(cards, { suit = meld[1].suit, low = rank + step * (#run + 1) }))
          table.insert(found, run)
        end
      end
    end
  end
  return found
end

local function lay_out(seat, melds)
  move(melded(melds), seat.melds)
  move(sorted(seat.hand, "low"), seat.deadwood)
end

local function end_the_round(seat, bonus)
  local own, ways = best_melds(seat.hand, value)
  local other = seat.left
  local function answer(melds)
    return best_melds(other.hand, value, join(melds_in(other.hand), own > 0 and lay_offs(other.hand, melds) or {}))
  end
  local melds = highest(ways, answer)
  local theirs, their_ways = answer(melds)
  lay_out(seat, melds)
  lay_out(other, their_ways[1])
  if own == 0 then
    status("{} went gin, and {} has deadwood of {}.", seat, other, theirs)
    score(seat, bonus + theirs)
  else
    status("{} knocked with {}. After laying off, {} has {}.", seat, own, other, theirs)
    score(own < theirs and seat or other, own < theirs and theirs - own or own - theirs + (bonus == 25 and 25 or 10))
  end
  say(own == 0 and "{} went gin." or own < theirs and "{} knocked." or "{} knocked, and was undercut.", seat)
  pause(15, own == 0 and "Gin!" or own < theirs and "A knock" or "An undercut")
  if highest(seats, "score").score >= options.target then finish() end
  end_round()
end

local function choose_a_pile(seat, choices)
  local labels = { [stock] = "Draw", [discard] = { "Take {}", top(discard) } }
  return ask(seat, "draw", "Take a card", choices, { labels = labels, default = choices[1] })
end

local function play_a_turn(seat, pile)
  local card = take(pile, 1, seat.hand)[1]
  say(pile == stock and "{} drew a card." or "{} took {}.", seat, card)
  if options.big_gin and deadwood(seat.hand) == 0 then end_the_round(seat, 31) end

  card = ask(seat, "discard", "Discard a card", without(seat.hand, pile == discard and { card } or {}), { to = discard })
  local left = deadwood(without(seat.hand, { card }))
  -- Asked before the card is put down, so that the other player cannot tell that a knock was possible.
  local knocks = left == 0 or left <= state.knock_at and ask(seat, "knock", { "Knock with {}?", left }, { false, true },
    { secret = true, back = true, default = false, labels = { [true] = "Knock", [false] = "Play on" } })
  move(card, discard)
  say("{} discarded {}.", seat, card)
  if knocks then end_the_round(seat, options.bonuses) end
end

function round()
  deal(10)
  local upcard = turn_up(discard)
  state.knock_at = options.oklahoma and value(upcard) or 10

  local seat, pile = eldest, stock
  for _, asked in ipairs({ eldest, dealer }) do
    if choose_a_pile(asked, { "pass", discard }) == discard then
      seat, pile = asked, discard
      break
    end
    say("{} passed.", asked)
  end
  for turns = 1, 50 do
    play_a_turn(seat, turns == 1 and pile or choose_a_pile(seat, { stock, discard }))
    if #stock == 2 then break end
    seat = seat.left
  end
  say("Nobody knocked, so nobody scores.")
end

advice = {}

-- Less for a hand with less deadwood, and with more of it one card short of a meld.
local function burden(cards)
  local loose, ways = best_melds(cards, value)
  local rest = without(cards, melded(ways[1]))
  for _, card in ipairs(#stock > 8 and loose > state.knock_at and rest or {}) do
    local near = count(rest, function(other)
      return other.low == card.low or other.suit == card.suit and math.abs(other.low - card.low) == 1
    end)
    loose = loose - math.min(near - 1, 2) * (1 + value(card) * 0.3)
  end
  return loose
end

function advice.draw(seat, piles)
  local card, cards = top(discard), join(seat.hand, { top(discard) })
  local _, ways = best_melds(cards, value)
  return contains(melded(ways[1]), card) and deadwood(cards) < deadwood(seat.hand) and discard or piles[1]
end

function advice.discard(seat)
  return function(card) return -burden(without(seat.hand, { card })) end
end

-- With one loose card early in the round, gin is worth waiting for.
function advice.knock(seat)
  local _, ways = best_melds(seat.hand, value)
  return #melded(ways[1]) < 9 or #stock < 16
end

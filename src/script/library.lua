-- The helpers that every game file has. They are ordinary Lua on top of `move`, `ask` and `say`, so where one does not suit a
-- game, copy it into the file and change it. A match keeps the version that it began with.
--
-- A `test` is a function, or the fields to match: { suit = "hearts" }. A `key` is a function, or a field's name: "high".

local function tester(test)
  if type(test) == "function" then return test end
  if type(test) ~= "table" then error("a test is a function, or the fields to match, such as { suit = \"hearts\" }") end
  local fields = {}
  for field in pairs(test) do table.insert(fields, field) end
  return function(item)
    for _, field in ipairs(fields) do
      if item[field] ~= test[field] then return false end
    end
    return true
  end
end

local function getter(key)
  if type(key) == "function" then return key end
  if key == nil then return function(item) return item end end
  return function(item) return item[key] end
end

-- Lists. None of these changes the list that it is given.

function copy(list)
  return table.move(list, 1, #list, 1, {})
end

function join(...)
  local all = {}
  for _, list in ipairs({ ... }) do table.move(list, 1, #list, #all + 1, all) end
  return all
end

function range(first, last, step)
  local numbers = {}
  for number = first, last, step or 1 do table.insert(numbers, number) end
  return numbers
end

function first(list, how_many)
  return table.move(list, 1, math.min(how_many, #list), 1, {})
end

function map(list, key)
  local get, values = getter(key), {}
  for at = 1, #list do values[at] = get(list[at]) end
  return values
end

function filter(list, test)
  local passes, passed = tester(test), {}
  for at = 1, #list do
    if passes(list[at]) then table.insert(passed, list[at]) end
  end
  return passed
end

-- Those that pass, unless none does.
function prefer(list, test)
  local passed = filter(list, test)
  return #passed > 0 and passed or list
end

function find(list, test)
  local passes = tester(test)
  for at = 1, #list do
    if passes(list[at]) then return list[at], at end
  end
  return nil
end

function count(list, test) return #filter(list, test) end
function any(list, test) return find(list, test) ~= nil end
function all(list, test) return count(list, test) == #list end

function contains(list, item)
  for at = 1, #list do
    if list[at] == item then return true end
  end
  return false
end

function without(list, unwanted)
  return filter(list, function(item) return not contains(unwanted, item) end)
end

function sum(list, key)
  local get, total = getter(key), 0
  for at = 1, #list do total = total + get(list[at]) end
  return total
end

-- The item whose key is greatest, and that key. Of equals, the first.
function highest(list, key)
  local get, best, most = getter(key), nil, nil
  for at = 1, #list do
    local value = get(list[at])
    if most == nil or value > most then best, most = list[at], value end
  end
  return best, most
end

function lowest(list, key)
  local get, best, least = getter(key), nil, nil
  for at = 1, #list do
    local value = get(list[at])
    if least == nil or value < least then best, least = list[at], value end
  end
  return best, least
end

-- From the least key up. Equals keep their order.
function sorted(list, key)
  local keys, order = map(list, key), range(1, #list)
  table.sort(order, function(one, other) return keys[one] < keys[other] or keys[one] == keys[other] and one < other end)
  return map(order, function(at) return list[at] end)
end

-- A list for each key, in the order in which the keys first appear.
function groups(list, key)
  local get, by_key, lists = getter(key), {}, {}
  for at = 1, #list do
    local value = get(list[at])
    if not by_key[value] then
      by_key[value] = {}
      table.insert(lists, by_key[value])
    end
    table.insert(by_key[value], list[at])
  end
  return lists
end

-- Every way to choose from `least` to `most` items.
function subsets(list, least, most)
  local found = {}
  local function grow(set, from)
    if #set >= least then table.insert(found, set) end
    for at = from, #set < (most or least) and #list or 0 do grow(join(set, { list[at] }), at + 1) end
  end
  grow({}, 1)
  return found
end

function shuffled(list)
  local mixed = copy(list)
  for at = #mixed, 2, -1 do
    local other = random(at)
    mixed[at], mixed[other] = mixed[other], mixed[at]
  end
  return mixed
end

-- Seats. These pass over whoever is out.

function is_in(seat)
  return not (seat.out or seat.eliminated)
end

-- Everybody who is in, from this seat round to the left.
function clockwise(seat)
  local order = {}
  for _ = 1, #seats do
    if is_in(seat) then table.insert(order, seat) end
    seat = seat.left
  end
  return order
end

function others(seat) return without(clockwise(seat), { seat }) end
function left_of(seat) return others(seat)[1] or seat end
function right_of(seat) return top(others(seat)) or seat end

-- Cards.

function top(list)
  return list[#list]
end

-- Moves cards from the top of a zone, as far as it lasts, and returns them.
function take(from, how_many, to, how)
  local cards = {}
  for at = #from, math.max(1, #from - how_many + 1), -1 do table.insert(cards, from[at]) end
  move(cards, to, how)
  return cards
end

function draw(seat, how_many) return take(deck, how_many or 1, seat.hand) end
function turn_up(zone) return take(deck, 1, zone)[1] end

-- Deals so many to everybody who is in, one at a time from the eldest, or without a number the whole deck.
function deal(how_many, zone, how)
  local order, shares = clockwise(eldest), {}
  for at = 1, math.min(#deck, (how_many or math.huge) * #order) do
    local share = (at - 1) % #order + 1
    shares[share] = shares[share] or {}
    table.insert(shares[share], deck[#deck + 1 - at])
  end
  for at, cards in ipairs(shares) do move(cards, order[at][zone or "hand"], how) end
end

-- If the deck is empty, shuffles all but the top card of a pile into it.
function refill(pile)
  if #deck > 0 or #pile < 2 then return end
  move(first(pile, #pile - 1), deck)
  shuffle(deck)
  say("The discards were shuffled into a new pile.")
end

function swap_hands(one, other)
  local cards = copy(one.hand)
  move(other.hand, one.hand)
  move(cards, other.hand)
end

-- The cards in the deck and in the others' hands, in no telling order. It is for advice.
function unseen(seat)
  local cards = copy(deck)
  for _, other in ipairs(seats) do
    if other ~= seat then table.move(other.hand, 1, #other.hand, #cards + 1, cards) end
  end
  return cards
end

SUITS = { "clubs", "diamonds", "spades", "hearts" }
SYMBOLS = { clubs = "♣", diamonds = "♦", spades = "♠", hearts = "♥" }

-- Tricks. They need a zone called `trick`, and one for each seat called `won`. `state.trumps` is the trump suit, if any.
-- `rules` may have suit(card), power(card) and legal(seat, cards), each in place of the usual.

local function own_suit(card) return card.suit end
local function own_power(card) return card.high end
local USUAL = {}

local function outranks(card, best, rules)
  local suit_of, power = rules.suit or own_suit, rules.power or own_power
  local suit = suit_of(card)
  if suit == suit_of(best) then return power(card) > power(best) end
  return suit == state.trumps
end

-- The card that is taking the trick, and how many cards were played before it.
function winning(rules)
  local best = 1
  for at = 2, #trick do
    if outranks(trick[at], trick[best], rules or USUAL) then best = at end
  end
  return trick[best], best - 1
end

function beats(card, rules)
  return #trick == 0 or outranks(card, winning(rules), rules or USUAL)
end

-- Plays one trick, and returns its taker and its cards. Everybody must follow suit if they can.
function play_trick(leader, rules)
  rules = rules or USUAL
  local suit_of, order, led = rules.suit or own_suit, clockwise(leader), nil
  local function follows(card) return suit_of(card) == led end
  for _, seat in ipairs(order) do
    local cards = led and prefer(seat.hand, follows) or seat.hand
    local prompt = not led and "Your lead" or follows(cards[1]) and "Your turn: follow {}" or "Your turn: you have no {}"
    local card = ask(seat, "play", { prompt, led }, rules.legal and rules.legal(seat, cards) or cards, { to = trick })
    move(card, trick)
    say("{} played {}.", seat, card)
    led = led or suit_of(card)
  end
  local cards, taker = copy(trick), order[select(2, winning(rules)) + 1]
  move(trick, taker.won)
  say("{} took the trick: {}.", taker, cards)
  return taker, cards
end

-- A hand in suits, from the lowest card up, with the trumps last.
function in_suits(cards, rules)
  local suit_of, power = (rules or USUAL).suit or own_suit, (rules or USUAL).power or own_power
  local place = { clubs = 1, diamonds = 2, spades = 3, hearts = 4 }
  return sorted(cards, function(card)
    return (suit_of(card) == state.trumps and 5 or place[suit_of(card)] or 0) * 100 + power(card)
  end)
end

-- Advice on playing to a trick, for a seat that wants it or does not.
function trick_sense(seat, wants, rules)
  rules = rules or USUAL
  local suit_of, power, best_left = rules.suit or own_suit, rules.power or own_power, {}
  for _, card in ipairs(unseen(seat)) do
    local suit = suit_of(card)
    best_left[suit] = math.max(best_left[suit] or 0, power(card))
  end
  local function is_master(card) return power(card) > (best_left[suit_of(card)] or 0) end
  local order = clockwise(seat)
  local is_last, best, before = #trick == #order - 1, winning(rules)
  local ahead = best and order[#order - #trick + before + 1]
  local is_partners = ahead and ahead == seat.partner and (is_last or is_master(best))
  return function(card)
    local worth = power(card) + (suit_of(card) == state.trumps and 15 or 0)
    if not best then
      return wants and is_master(card) and 10 - worth / 10 or -worth / 2
    elseif not outranks(card, best, rules) then
      return wants and -worth / 3 or 10 + worth / 3
    elseif not wants then
      return is_last and worth / 4 or -worth / 4
    elseif is_partners then
      -- The last player never takes a trick from their partner if they can help it.
      return (is_last and -70 or -5) - worth / 3
    end
    local holds = is_last or is_master(card) or suit_of(card) ~= suit_of(trick[1])
    return holds and 15 - worth / 3 or #trick > 1 and worth / 10 or -worth / 3
  end
end

-- Melds: three or more of a rank, or in a row in one suit with the ace low.

function melds_in(cards)
  local found = {}
  for _, same in ipairs(groups(cards, "low")) do
    if #same >= 3 then found = join(found, subsets(same, 3, #same)) end
  end
  for _, suit in ipairs(groups(cards, "suit")) do
    local by_rank = {}
    for _, card in ipairs(#suit >= 3 and suit or USUAL) do by_rank[card.low] = card end
    for _, card in ipairs(#suit >= 3 and suit or USUAL) do
      local run = { card }
      while by_rank[card.low + #run] do
        run = join(run, { by_rank[card.low + #run] })
        if #run >= 3 then table.insert(found, run) end
      end
    end
  end
  return found
end

-- The least that the cards outside melds can be worth, and every list of melds that leaves so little.
function best_melds(cards, value, melds)
  melds = melds or melds_in(cards)
  local worths = map(melds, function(meld) return sum(meld, value) end)
  local used, chosen, most, best = {}, {}, -1, {}
  local function is_used(card) return used[card] end
  local function try(from, melded)
    if melded > most then most, best = melded, {} end
    if melded == most then table.insert(best, copy(chosen)) end
    for at = from, #melds do
      if not any(melds[at], is_used) then
        for _, card in ipairs(melds[at]) do used[card] = true end
        table.insert(chosen, melds[at])
        try(at + 1, melded + worths[at])
        for _, card in ipairs(table.remove(chosen)) do used[card] = nil end
      end
    end
  end
  try(1, 0)
  return sum(cards, value) - most, best
end

-- Climbing: every set of one rank, of this size or else of any.
function sets_in(cards, size)
  local sets = {}
  for _, same in ipairs(groups(cards, "rank")) do sets = join(sets, subsets(same, size or 1, size or 4)) end
  return sets
end

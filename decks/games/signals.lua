game {
  name = "Signals", players = "2-5", best = 3, teams = 1, minutes = 25, color = "#1b2a41", cover = { "Red 1", "Blue 2" },
  description = "Light five masts together. You see everyone's cards but your own.",
  deck = "Signal Lamps", dealer = false, search = false,
  zones = { { "hand", seen_by = "others" }, { "masts", shape = "grid" }, { "discards" }, { "lit", shape = "none" } },
  counters = { "hints", "lives", "cards_left", "turns_left" },
  options = { { "goal", format = "{} lamps", choices = { 15, 20, 25 } } },
  rules = [[
    Together, build a mast in each of five colours, from 1 to 5. You see everyone's cards but your own. Each colour has
    three 1s, two each of 2, 3 and 4, and one 5. On your turn, do one of these.
    **Give a hint**, which costs one of eight tokens. Choose a player, and a colour or a number. All their cards of that
    kind are marked.
    **Hoist a card.** If it is not the next of its colour, it is lost, and so is one of three lives. A 5 earns a token.
    **Discard a card**, which earns a token.
    **The end** comes with the last life, or once everybody has had a turn after the last card is drawn. You succeed
    together if you have a life left, and have lit as many lamps as the goal.
  ]],
}

local COLOURS, TOKENS = { "red", "amber", "green", "blue", "violet" }, 8

local function height(colour)
  local lamp = find(masts, { suit = colour })
  return lamp and lamp.low or 0
end

local function is_next(card) return card.low == height(card.suit) + 1 end
local function touches(hint) return type(hint) == "number" and { low = hint } or { suit = hint } end
local function column_of(card) return (select(2, place_of(card))) end

function round()
  deal(#seats <= 3 and 5 or 4)
  state.hints, state.lives, state.cards_left, state.told = TOKENS, 3, #deck, {}
  score(teams[1], 0)
end

local function hints_for(seat)
  return filter(join(COLOURS, range(1, 5)), function(hint) return any(seat.hand, touches(hint)) end)
end

local function give_a_hint(seat, other)
  state.listener = other
  local hint = ask(seat, "hint", { "Tell {} which cards are…", other }, hints_for(other), { back = true })
  local cards = sorted(filter(other.hand, touches(hint)), column_of)
  announce("{} told {} which cards are “{}”: from the left, no. {}.", seat, other, hint, map(cards, column_of))
  for _, card in ipairs(cards) do
    local told = state.told[card] or {}
    told[type(hint) == "number" and "low" or "suit"], told.is_singled_out = hint, #cards == 1
    state.told[card] = told
    mark(card, ((told.suit or "") .. " " .. (told.low or "")):match("^ ?(.-) ?$"))
  end
  state.hints = state.hints - 1
end

local function put_down(seat, card, zone)
  local is_lit = zone == masts and is_next(card)
  state.told[card] = nil
  if is_lit then
    move(filter(masts, { suit = card.suit }), lit)
    move(card, masts, { column = select(2, find(COLOURS, function(colour) return colour == card.suit end)) })
    say("{} hoisted {}.", seat, card)
    score(seat, 1)
  else
    move(card, discards)
    move(sorted(discards, function(it) return it.name end), discards)
    if zone == masts then
      moment(card, "{} hoisted {}, which does not fit.", seat, card)
    else
      say("{} discarded {}.", seat, card)
    end
    state.lives = state.lives - (zone == masts and 1 or 0)
  end
  if zone == discards or is_lit and card.low == 5 then state.hints = math.min(TOKENS, state.hints + 1) end
  draw(seat)
end

function turn(seat)
  state.mover = seat
  local choices, labels = state.hints > 0 and filter(others(seat), function(other) return #other.hand > 0 end) or {}, {}
  for _, other in ipairs(choices) do labels[other] = { "Tell {}…", other } end
  for _, card in ipairs(seat.hand) do
    for _, way in ipairs(state.hints < TOKENS and { masts, discards } or { masts }) do
      table.insert(choices, { card, way })
      labels[top(choices)] = { way == masts and "Hoist no. {}" or "Discard no. {}", column_of(card) }
    end
  end
  local choice = ask(seat, "act", "Tap a card, or tell a partner", choices, { labels = labels, verb = "Hoist or discard" })
  if choice.hand then give_a_hint(seat, choice) else put_down(seat, choice[1], choice[2]) end

  state.cards_left = #deck
  if #deck == 0 then state.turns_left = (state.turns_left or #seats + 1) - 1 end
  if state.lives > 0 and state.turns_left ~= 0 and seat.score < 25 then return end
  status("You lit {} of 25 lamps, with a goal of {}.", seat.score, options.goal)
  finish(state.lives > 0 and seat.score >= options.goal and seats or {})
end

-- Computers hoist a card that must fit, or that a hint has singled out and that might. They give such hints themselves.
advice = {}

local function is_for_hoisting(told)
  local colours = told.suit and { told.suit } or COLOURS
  local fitting = count(colours, function(colour) return height(colour) + 1 == (told.low or height(colour) + 1) end)
  return told.low and fitting == #colours or told.is_singled_out and fitting > 0 and state.lives > 1
end

local function merit_of(other, hint)
  local cards = filter(other.hand, touches(hint))
  return sum(cards, function(card)
    local old = state.told[card] or {}
    local new = { suit = old.suit, low = old.low, is_singled_out = #cards == 1 }
    new[type(hint) == "number" and "low" or "suit"] = hint
    local is_doubled = any(join(unpack(map(others(other), "hand"))), function(held)
      return held.name == card.name and state.told[held] and not is_hidden(held, state.mover)
    end)
    if is_for_hoisting(new) and (not is_next(card) or is_doubled) then return -20 end
    if is_for_hoisting(new) then return is_for_hoisting(old) and 0 or 10 - card.low / 2 end
    return (new.suit ~= old.suit or new.low ~= old.low) and card.low > height(card.suit) and (is_next(card) and 2 or 0.5) or 0
  end)
end

function advice.hint()
  return function(hint) return merit_of(state.listener, hint) end
end

function advice.act()
  return function(choice)
    if choice.hand then
      local _, best = highest(hints_for(choice), function(hint) return merit_of(choice, hint) end)
      return best + state.hints / 4 - 2
    end
    local told = state.told[choice[1]] or {}
    if choice[2] == masts then return is_for_hoisting(told) and 20 or -100 end
    local is_spent = told.low and all(told.suit and { told.suit } or COLOURS, function(it) return height(it) >= told.low end)
    return is_spent and 2 or (told.low or told.suit) and -5 - (told.low or 2) or 0
  end
end

game {
  name = "Last Card", players = "2-10", minutes = 10, color = "#3b3f58", cover = { "Red 5", "Blue Skip" },
  description = "Match the colour or the number, and be the first with no cards.",
  deck = "Last Card", joinable = true, dealer = false, search = false,
  zones = { { "deck" }, { "discards", shape = "pile" } },
  counters = { "reversed", "to_draw", "last_card" },
  options = {
    { "stacking", label = "Stack draws" },
    { "draw_to_play" },
    { "calling", label = "Call last card" },
    { "challenge" },
    { "jump_in", label = "Jump-in" },
    { "seven_zero", label = "7-0" },
  },
  rules = [[
    Be the first with no cards. Play one that matches the top discard's colour, number or sign, or else draw. If the
    card that you draw fits, you may play it at once. Each colour has a shape: ▲ Red, ✸ Yellow, ■ Green and ● Blue.
    **Skip** makes the next player miss a turn. **Reverse** turns play round; with two players, you go again.
    **Draw Two** makes the next player draw two and miss a turn.
    **Wild** goes on anything, and you choose the colour. **Wild Draw Four** also makes the next player draw four.

    The lobby has these house rules.
    **Stack draws.** Answer a +2 with a +2 or a +4, or a +4 with a +4. Whoever does not draws them all.
    **Draw to play.** Draw until you get a card that fits.
    **Call last card** before or just after you go down to one. Until the next move, anyone can catch you for two.
    **Challenge** a +4: if its player held the colour, they draw the four. If not, you draw six.
    **Jump-in** out of turn with the very card that is on top.
    **7-0.** A seven swaps your hand with another. A zero passes every hand on.
  ]],
}

local COLOURS = { "red", "yellow", "green", "blue" }
local LABELS = { red = "▲ Red", yellow = "✸ Yellow", green = "■ Green", blue = "● Blue" }
local PENALTIES = { ["Draw Two"] = 2, ["Wild Draw Four"] = 4 }

local function after(seat) return state.reversed and right_of(seat) or left_of(seat) end

local function fits(card)
  if state.to_draw then return card.rank == "Wild Draw Four" or card.rank == top(discards).rank end
  return not card.suit or card.suit == state.colour or card.rank == top(discards).rank
end

local function take_one(seat)
  refill(discards)
  seat.has_called, seat.last_card = nil, nil
  return draw(seat)[1]
end

local function give(seat, how_many)
  local before = #seat.hand
  for _ = 1, how_many do take_one(seat) end
  say("{} drew {} cards.", seat, #seat.hand - before)
end

local function pay(seat)
  give(seat, state.to_draw)
  state.to_draw, state.accused = nil, nil
  return after(seat)
end

function round()
  local card = top(filter(deck, function(it) return it.low end))
  move(card, discards)
  shuffle(deck)
  deal(7)
  state.colour = card.suit
  say("The first card is {}.", card)
end

function joined(seat) give(seat, 7) end

local function swap_round(seat, card)
  if card.rank == "7" then
    local other = ask(seat, "swap", "Swap hands with whom?", others(seat))
    swap_hands(seat, other)
    say("{} swapped hands with {}.", seat, other)
  elseif card.rank == "0" then
    local order = others(seat)
    for at = 1, #order do swap_hands(seat, order[state.reversed and #order + 1 - at or at]) end
    say("Every hand was passed on.")
  else
    return
  end
  state.exposed = nil
  for _, other in ipairs(seats) do other.has_called, other.last_card = nil, #other.hand == 1 end
end

local function play(seat, card)
  local colour = card.suit or ask(seat, "colour", "Choose the colour", COLOURS, { labels = LABELS, back = true })
  state.accused = options.challenge and card.rank == "Wild Draw Four" and { seat = seat, colour = state.colour } or nil
  move(card, discards)
  if not card.suit then mark(card, LABELS[colour]) end
  say(card.suit and "{} played {}." or "{} played {} and chose {}.", seat, card, LABELS[colour])
  if #seat.hand == 0 then finish(seat) end
  state.colour, state.drawn = colour, nil
  state.exposed = options.calling and #seat.hand == 1 and not seat.has_called and seat or nil
  seat.last_card = #seat.hand == 1 and not state.exposed
  if options.seven_zero then swap_round(seat, card) end

  if card.rank == "Reverse" then state.reversed = not state.reversed end
  if card.rank == "Skip" or card.rank == "Reverse" and #others(seat) == 1 then
    say("{} missed a turn.", after(seat))
    return after(after(seat))
  end
  if PENALTIES[card.rank] then state.to_draw = (state.to_draw or 0) + PENALTIES[card.rank] end
  return state.to_draw and not options.stacking and not state.accused and pay(after(seat)) or after(seat)
end

-- The player ends the turn themselves even if the card does not fit, or the others could tell.
local function draw_a_card(seat)
  state.exposed = nil
  if state.to_draw then return pay(seat) end
  local before = #seat.hand
  repeat
    local card = take_one(seat)
    state.drawn = card or state.drawn
  until not (card and options.draw_to_play) or fits(card)
  announce(#seat.hand == before + 1 and "{} drew a card." or "{} drew {} cards.", seat, #seat.hand - before)
  return state.drawn and seat or after(seat)
end

local function challenge(seat)
  local accused = state.accused.seat
  local was_guilty = any(accused.hand, { suit = state.accused.colour })
  announce(was_guilty and "{} challenged, and {} did hold the colour." or "{} challenged {} in vain.", seat, accused)
  state.to_draw = state.to_draw + (was_guilty and 0 or 2)
  local next_up = pay(was_guilty and accused or seat)
  return was_guilty and seat or next_up
end

local function call_or_catch(seat, word)
  if word == "call" then
    seat.has_called, seat.last_card = true, #seat.hand == 1
    say("{} called last card!", seat)
  else
    moment({}, "{} caught {} not calling last card!", seat, state.exposed)
    give(state.exposed, 2)
  end
  if word == "catch" or state.exposed == seat then state.exposed = nil end
end

local function calls_for(seat) return state.exposed and { state.exposed == seat and "call" or "catch" } or {} end

local function break_in(seat)
  local twins = options.jump_in and not state.to_draw and not state.drawn and top(discards).suit
  local choices = join(twins and filter(seat.hand, { name = top(discards).name }) or {}, calls_for(seat))
  return "break_in", "", choices, { labels = { call = "Last card!" }, verb = "Jump in with", to = discards }
end

function turn(seat)
  local may_play = not state.to_draw or options.stacking
  local cards = filter(state.drawn and { state.drawn } or may_play and seat.hand or {}, fits)
  local choices = join(cards, { state.drawn and "keep" or "draw" }, state.accused and { "challenge" } or {}, calls_for(seat))
  if options.calling and #seat.hand == 2 and #cards > 0 and not seat.has_called then table.insert(choices, "call") end

  local prompt = state.drawn and { #cards > 0 and "You drew {}: play it or keep it" or "{} does not fit", state.drawn }
  status(state.to_draw and "{} must draw, or answer." or "{} must match {}, or draw.", seat, LABELS[state.colour])
  local labels = { draw = state.to_draw and "Draw " .. state.to_draw, keep = "Keep it", call = "Last card!" }
  local how = { labels = labels, to = discards, default = state.drawn and "keep" or "draw", interrupts = break_in }
  local choice, player = ask(seat, "play", prompt or "Your turn", choices, how)

  if choice == "call" or choice == "catch" then
    call_or_catch(player, choice)
    return seat
  elseif choice == "keep" then
    state.drawn = nil
    say("{} kept it.", seat)
    return after(seat)
  end
  return choice == "draw" and draw_a_card(seat) or choice == "challenge" and challenge(seat) or play(player, choice)
end

advice = {}

function advice.colour(seat)
  return function(colour) return count(seat.hand, { suit = colour }) end
end

function advice.swap()
  return function(other) return -#other.hand end
end

-- Wild cards are kept for last, and the cards that hurt for when the next player is nearly out.
function advice.play(seat)
  local is_threatened = #after(seat).hand <= 2
  local words = { call = 40, catch = 40, draw = -20, keep = -20, challenge = #seat.hand > 6 and -19 or -21 }
  return function(choice)
    if words[choice] then return words[choice] end
    local hurts = PENALTIES[choice.rank] or choice.rank == "Skip"
    local merit = choice.suit and count(seat.hand, { suit = choice.suit }) or -10
    return merit + (hurts and (is_threatened and 20 or 0.5) or 0)
  end
end

game {
  name = "Durak", players = "2-6", minutes = 20, color = "#1f618d", cover = { "6s", "Ah" },
  description = "Attack, defend and throw in. The last with cards is the fool.",
  zones = { { "deck" }, { "upcard", label = "Trumps" }, { "bout", shape = "grid" }, { "beaten", shape = "none" } },
  counters = { "trumps", "role" }, dealer = false, search = false,
  options = {
    { "rounds", label = "Length", choices = { { 1, "one round" }, 3, 5 }, format = "{} rounds", default = 3 },
    { "pack", format = "{} cards", choices = { 36, 52 } },
    { "transfer" },
    { "neighbours", label = "Only neighbours throw in" },
    { "gentle", label = "Five in the first bout" },
  },
  rules = [[
    Do not be the last with cards. The card that is turned up gives the trump suit, and is drawn last.
    **A bout.** The attacker plays any card. The next player beats it, with a higher card of its suit or with a trump.
    After each card beaten, the others may throw in one of any rank that is on the table, up to six cards in all.
    **If all are beaten**, they leave the game, and the defender attacks next.
    **If the defender gives up**, the others may add more, and the defender takes them all and misses the attack.
    **After a bout**, everyone draws up to six. Whoever has no cards is safe. The last with any is the durak, and the
    others gain 1.
    **Transfer**, if it is on, lets a defender who has beaten nothing pass the attack on, by adding a card of its rank.
  ]],
}

function uses(card) return options.pack == 52 or card.high >= 6 end
function arrange(seat) return in_suits(seat.hand) end

local function is_trump(card) return card.suit == state.trumps end
local function worth(card) return card.high + (is_trump(card) and 13 or 0) end
local function matches(card) return any(bout, { rank = card.rank }) end

function round()
  deal(6)
  local card = turn_up(upcard) or top(dealer.hand)
  show(card)
  state.trumps, state.bouts = card.suit, 0
  say("{} makes {} trumps.", card, card.suit)
  local attacker = lowest(clockwise(eldest), function(seat)
    return select(2, lowest(filter(seat.hand, is_trump), "high")) or 15
  end)
  announce("{} attacks first.", attacker)
  return attacker
end

local function attack_with(seat, cards, attacks)
  for _, card in ipairs(cards) do
    table.insert(attacks, card)
    move(card, bout, { column = (#attacks - 1) % 3 + 1, row = math.ceil(#attacks / 3) })
  end
  say(#attacks == #cards and "{} attacked with {}." or "{} added {}.", seat, cards)
end

-- Everybody is asked in turn, with a card that fits or without.
local function throw_in(throwers, attacks)
  for _, seat in ipairs(filter(throwers, function(other) return #other.hand > 0 end)) do
    local choices, how = join(filter(seat.hand, matches), { "pass" }), { verb = "Throw in", to = bout, default = "pass" }
    local card = ask(seat, "throw", "Throw in a rank that is on the table?", choices, how)
    if card ~= "pass" then
      attack_with(seat, { card }, attacks)
      return true
    end
    say("{} added nothing.", seat)
  end
end

local function pile_on(throwers, attacks, limit)
  for _, seat in ipairs(throwers) do
    if #attacks < limit and #seat.hand > 0 then
      local how = { least = 0, most = limit - #attacks, verb = "Add", to = bout }
      local cards = ask(seat, "add", "Add more for them to take?", filter(seat.hand, matches), how)
      if #cards > 0 then attack_with(seat, cards, attacks) else say("{} added nothing.", seat) end
    end
  end
end

-- Returns the card that beats the attack, or "take", or a card that passes the attack on in a list of its own.
local function defend(seat, attack, may_transfer)
  local choices, labels = filter(seat.hand, function(card)
    return card.suit == attack.suit and card.high > attack.high or is_trump(card) and not is_trump(attack)
  end), { take = "Take them" }
  for _, card in ipairs(may_transfer and filter(seat.hand, matches) or {}) do
    table.insert(choices, { card })
    labels[top(choices)] = { "Pass it on with {}", card }
  end
  state.attack = attack
  local how = { verb = "Beat it with", to = bout, labels = labels }
  return ask(seat, "defend", { "Beat {}, or take", attack }, join(choices, { "take" }), how)
end

-- Returns the last defender, and whether they took the cards.
local function fight(attacker, attacks)
  local defender, answered = left_of(attacker), 0
  while true do
    for _, seat in ipairs(seats) do seat.role = seat == attacker and "attacks" or seat == defender and "defends" end
    if #attacks == 0 then
      local card = ask(attacker, "attack", { "Attack {}", defender }, attacker.hand, { verb = "Play", to = bout })
      attack_with(attacker, { card }, attacks)
    end
    local limit = math.min(options.gentle and state.bouts == 0 and 5 or 6, #defender.hand + answered)
    local throwers = without(clockwise(attacker), { defender })
    if options.neighbours then throwers = first({ attacker, left_of(defender) }, #throwers) end
    if answered == #attacks and (#attacks >= limit or not throw_in(throwers, attacks)) then return defender, false end

    local attack = attacks[answered + 1]
    local card = defend(defender, attack, options.transfer and answered == 0 and #left_of(defender).hand > #attacks)
    if card == "take" then
      say("{} will take the cards.", defender)
      pile_on(throwers, attacks, limit)
      return defender, true
    elseif card.rank then
      local _, column, row = place_of(attack)
      move(card, bout, { column = column, row = row })
      say("{} beat {} with {}.", defender, attack, card)
      answered = answered + 1
    else
      attack_with(defender, card, attacks)
      attacker, defender = defender, left_of(defender)
    end
  end
end

function turn(attacker)
  local defender, has_taken = fight(attacker, {})
  moment(bout, has_taken and "{} took the cards." or "{} beat them all.", defender)
  move(bout, has_taken and defender.hand or beaten)
  for _, seat in ipairs(join(without(clockwise(attacker), { defender }), { defender })) do
    draw(seat, 6 - #seat.hand)
    take(upcard, 6 - #seat.hand, seat.hand)
    seat.out, seat.role = #seat.hand == 0, nil
    if seat.out then say("{} is out, and safe.", seat) end
  end

  local still_in = clockwise(defender)
  state.bouts = state.bouts + 1
  if #still_in > 1 and state.bouts < 100 then return has_taken and left_of(defender) or still_in[1] end
  say(#still_in == 1 and "{} is the durak." or "Nobody is the durak.", still_in[1])
  for _, seat in ipairs(seats) do score(seat, #still_in == 1 and seat.out and 1 or 0) end
  state.rounds = (state.rounds or 0) + 1
  if state.rounds == options.rounds then finish() end
  end_round()
end

advice = {}

function advice.attack(seat)
  return function(card) return -worth(card) + 1.5 * count(seat.hand, { rank = card.rank }) end
end

-- While there are cards to draw, trumps and high cards are worth keeping.
function advice.throw()
  return function(card) return card == "pass" and 0 or (#deck > 0 and 12.5 or 15.5) - worth(card) end
end

advice.add = advice.throw

function advice.defend()
  return function(choice)
    if choice == "take" then return #deck > 10 and #bout == 1 and -24.5 or -40 end
    return choice.rank and -worth(choice) + (matches(choice) and 2 or 0) or 5 - worth(choice[1])
  end
end

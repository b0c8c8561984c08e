game {
  name = "Spades", players = 4, teams = 2, minutes = 25, color = "#2c3e50", cover = { "As", "Ks" },
  description = "Bid for tricks with the partner opposite. Spades are always trumps.",
  deck = "Standard with Jokers",
  zones = { { "trick", shape = "trick" }, { "won", each = "seat", shape = "none" } },
  counters = { "trumps", "tricks" }, tallies = { "bags" },
  options = {
    { "target", label = "Length", format = "to {} points", choices = { 200, 300, 500 }, default = 300 },
    { "blind_nil" },
    { "bags", label = "Penalty for bags", default = true },
    { "jokers" },
  },
  rules = [[
    You and the player opposite are partners. Each of you bids how many of the 13 tricks you will take.
    **Tricks.** Each player adds a card, of the suit led if they can. The highest spade takes the trick, or else the
    highest card of the suit led. Spades may not be led until one has been played.
    **Scoring.** If together you take what you bid, you gain 10 for each trick bid; if not, you lose as much. Each
    trick beyond is a bag, worth 1, and every ten bags cost 100.
    **Nil** is a bid of no tricks at all: 100 if you manage it, and minus 100 if not.
    **The end** comes at the target, or at minus 200. The higher score is best.
    **Blind nil**, if it is on, lets a team that is 100 behind bid nil before the deal, for 200.
    **Jokers**, if they are on, are the two highest spades, red first.
  ]],
}

function uses(card)
  local is_replaced = card.rank == "2" and (card.suit == "clubs" or card.suit == "diamonds")
  if options.jokers then return not is_replaced end
  return card.rank ~= "Joker"
end

local RULES = {
  suit = function(card) return card.suit or "spades" end,
  power = function(card) return card.high or card.name == "Red Joker" and 16 or 15 end,
}

local function is_spade(card) return RULES.suit(card) == "spades" end

function RULES.legal(_, cards)
  if #trick > 0 or state.is_broken then return cards end
  return prefer(cards, function(card) return not is_spade(card) end)
end

function arrange(seat) return in_suits(seat.hand, RULES) end

local function show_tricks(seat)
  seat.tricks = ("%d of %s"):format(#seat.won / 4, seat.bid == 0 and "nil" or seat.bid)
end

local function bid_blind(seat)
  if seat.left.score - seat.score < 100 or seat.partner.is_blind then return end
  local labels = { [true] = "Bid blind nil", [false] = "See my cards" }
  seat.is_blind = ask(seat, "blind", "Bid nil before you look?", { false, true }, { labels = labels, default = false })
end

local function bid(seat)
  local choices = seat.is_blind and { 0 } or range(0, 13 - (seat.partner.bid or 0))
  seat.bid = ask(seat, "bid", "How many tricks will you take?", choices, { labels = { [0] = "Nil" } })
  say("{} bid {}.", seat, seat.is_blind and "blind nil" or seat.bid == 0 and "nil" or seat.bid)
  show_tricks(seat)
end

local function score_team(team)
  local contract, made, bags = sum(team.seats, "bid"), 0, 0
  for _, seat in ipairs(team.seats) do
    local tricks = #seat.won / 4
    if seat.bid > 0 then
      made = made + tricks
    else
      bags = bags + tricks
      score(team, (tricks == 0 and 100 or -100) * (seat.is_blind and 2 or 1))
    end
  end
  bags = bags + math.max(0, made - contract)
  score(team, (made >= contract and 10 or -10) * contract + bags)
  bags = bags + (team.bags or 0)
  if options.bags and bags >= 10 then
    say("{} reached ten bags.", team)
    score(team, -100 * math.floor(bags / 10))
  end
  team.bags = options.bags and bags % 10 > 0 and bags % 10 or nil
end

function round()
  state.trumps, state.is_broken = "spades", false
  for _, seat in ipairs(seats) do seat.bid, seat.is_blind = nil, false end
  for _, seat in ipairs(options.blind_nil and clockwise(eldest) or {}) do bid_blind(seat) end
  deal(13)
  for _, seat in ipairs(clockwise(eldest)) do bid(seat) end

  local leader = eldest
  for _ = 1, 13 do
    local taker, cards = play_trick(leader, RULES)
    leader, state.is_broken = taker, state.is_broken or any(cards, is_spade)
    show_tricks(taker)
  end

  for _, team in ipairs(teams) do score_team(team) end
  local high, low = highest(teams, "score").score, lowest(teams, "score").score
  if high > low and (high >= options.target or low <= -200) then finish() end
end

advice = {}

function advice.bid(seat)
  local tricks, spades, is_safe = 0, count(seat.hand, is_spade), true
  for _, suit in ipairs(groups(in_suits(seat.hand, RULES), RULES.suit)) do
    for at, card in ipairs(suit) do
      local behind = math.max(0, 14 - RULES.power(card))
      if is_spade(card) then
        tricks = tricks + ((behind < 3 and at > behind or at <= #suit - 3) and 1 or 0)
      elseif behind < 3 and at > behind and #suit + behind <= 6 then
        tricks = tricks + ({ 1, 0.75, 0.35 })[behind + 1]
      end
      is_safe = is_safe and (at > 3 and not is_spade(card) or RULES.power(card) <= 4 + 2 * at)
    end
    if #suit <= 1 and spades >= 3 then tricks = tricks + 0.6 end
  end
  return function(bid_now)
    if bid_now > 0 then return -math.abs(bid_now - tricks) end
    return seat.partner.bid == 0 and -100 or is_safe and spades <= 3 and 1 or tricks < 2 and -2 or -100
  end
end

function advice.blind() return false end

function advice.play(seat)
  local function lacks(team) return sum(team.seats, function(own) return own.bid - #own.won / 4 end) end
  local needed, theirs = lacks(seat.team), lacks(seat.left.team)
  local covers = seat.partner.bid == 0 and #seat.partner.won == 0
  local wants = needed > 0 or covers or theirs > 0 and theirs >= #seat.hand - 1 and theirs <= #seat.hand
  local sense = trick_sense(seat, wants and seat.bid > 0, RULES)
  if not covers or seat.bid == 0 then return sense end
  return function(card) return beats(card, RULES) and 20 + RULES.power(card) * (#trick < 2 and 1 or -1) or sense(card) end
end

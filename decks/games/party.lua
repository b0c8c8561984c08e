game {
  name = "Party", players = "3-12", minutes = 20, color = "#e07a3f",
  description = "Everyone answers a prompt, and the judge picks the funniest without knowing whose it is.",
  joinable = true, dealer = false, search = false,
  zones = {
    { "deck", label = "Answers", deck = "Party Answers", choose = true, shape = "none" },
    { "prompts", deck = "Party Prompts", choose = true, shape = "none" },
    { "prompt" }, { "answers" }, { "chosen", each = "seat", seen_by = "owner" },
    { "hat", seen_by = "nobody", shape = "none" }, { "old_answers", shape = "none" }, { "old_prompts", shape = "none" },
  },
  counters = { "judge" },
  options = {
    { "target", label = "Length", format = "to {} points", choices = { 3, 5, 7, 10 }, default = 5 },
    { "voting", label = "Everyone votes" },
  },
  rules = [[
    Each round has a prompt and a judge. Everyone else taps the card that best answers it, or one for each blank.
    **The judge** sees the answers with no names, and picks the best. Its author gains a point, and the next player
    judges. The first to the target takes the match.
    **Everyone votes**, if it is on: all answer, and all vote for somebody else's. The most votes gain the point.
    **Come and go** as you like. A newcomer is dealt in at the next prompt, and whoever is away is left out.
  ]],
}

local HAND, BLANK = 7, "__+"

local function wording(card) return card.text or card.name end

local function blanks_in(card)
  local _, blanks = wording(card):gsub(BLANK, "")
  return math.min(3, math.max(1, tonumber(card.pick) or blanks))
end

local function filled_in(card, cards)
  local words, at = map(cards, wording), 0
  local sentence = wording(card):gsub(BLANK, function()
    at = at + 1
    return words[at] and "“" .. words[at]:gsub("%.$", "") .. "”"
  end)
  return at < #words and sentence .. " " .. table.concat(words, " / ", at + 1) or sentence
end

local function take_from(pile, old, zone)
  if #pile == 0 then
    move(old, pile)
    shuffle(pile)
  end
  return take(pile, 1, zone)[1]
end

local function collect(players, blanks)
  for blank = 1, blanks do
    local prompt = blanks == 1 and "Choose your answer" or { "Choose answer {} of {}", blank, blanks }
    local given = ask_all(players, function(seat) return "answer", prompt, seat.hand, { verb = "Answer:" } end,
      { title = "Answers are coming in" })
    for seat, card in pairs(given) do move(card, seat.chosen) end
  end
  -- The cards go through a hat, so that nobody sees whose fly where.
  local entries = shuffled(map(players, function(seat) return { author = seat, cards = copy(seat.chosen) } end))
  for _, seat in ipairs(players) do move(seat.chosen, hat) end
  shuffle(hat)
  for _, entry in ipairs(entries) do move(entry.cards, answers) end
  return entries
end

local function pick_the_best(judge, voters, entries, sentences)
  local numbers, how = range(1, #entries), { labels = sentences, verb = "Pick the best…" }
  if not options.voting then return { ask(judge, "judge", "Pick the best answer", numbers, how) } end
  local votes = ask_all(voters, function(seat)
    return "vote", "Vote for the best", filter(numbers, function(at) return entries[at].author ~= seat end), how
  end, { title = "Voting" })
  local function tally(at) return count(voters, function(seat) return votes[seat] == at end) end
  local _, most = highest(numbers, tally)
  return filter(numbers, function(at) return tally(at) == most end)
end

function round() end

function turn(judge)
  local present = filter(clockwise(judge), { away = false })
  if #present < 3 then present = clockwise(judge) end
  judge = present[1]
  local card = take_from(prompts, old_prompts, prompt)
  for size = 1, HAND do
    for _, seat in ipairs(present) do
      if #seat.hand < size then take_from(deck, old_answers, seat.hand) end
    end
  end
  local players = filter(present, function(seat) return (options.voting or seat ~= judge) and #seat.hand >= blanks_in(card) end)
  if #players < 2 then
    say("There are too few answer cards to go on with.")
    finish()
  end
  judge.judge = not options.voting
  status("{}", wording(card))
  say("The prompt is: {}", wording(card))

  local entries = collect(players, blanks_in(card))
  local sentences = map(entries, function(entry) return filled_in(card, entry.cards) end)
  note("The answers", "{}", table.concat(sentences, "\n"))
  say("The answers are in: {}", table.concat(map(entries, function(entry) return wording(entry.cards[1]) end), " · "))
  for _, best in ipairs(pick_the_best(judge, present, entries, sentences)) do
    moment(join(prompt, entries[best].cards), "A point for {}: {}", entries[best].author, sentences[best])
    score(entries[best].author, 1)
  end
  if highest(seats, "score").score >= options.target then finish() end
  note("The answers")
  move(prompt, old_prompts)
  move(answers, old_answers)
  judge.judge = nil
  return judge.left
end

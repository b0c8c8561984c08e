game {
  name = "Cheat", players = "3-8", minutes = 15, color = "#922b21", cover = { "Ad", "3c" },
  description = "Put cards down, say what they are, and hope that nobody checks.",
  packs = 2, dealer = false, search = false,
  zones = { { "pile", seen_by = "nobody", shape = "pile" }, { "played", label = "Just played", seen_by = "nobody" } },
  counters = { "due" },
  options = {
    { "choice", label = "Up, down or the same" },
    { "two_packs", label = "Two packs from five" },
    { "victor", label = "Who is right plays next" },
    { "seconds", label = "Time to challenge", format = "{} seconds", choices = { 8, 15, 60, 3600 } },
  },
  rules = [[
    Be the first with no cards. The first player claims aces, the next twos, and so on up to kings and round again.
    **A turn.** Put one to four cards face down. You claim that they are all of the rank that is due, whatever they
    really are. You may not pass, so sometimes you must lie.
    **Cheat!** Anybody else may then challenge, and the cards are shown. If any was false, you take the whole pile.
    If all were true, the challenger does.
    **The end** comes when somebody's last cards go unchallenged, or prove true. After 200 turns, whoever holds the
    fewest is best.
    **House rules** can let you claim the rank above, below or the same as the last, add a second pack for five or more
    players, and give the next turn to whoever was right in a challenge.
  ]],
}

local RANKS = { "aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens", "jacks",
  "queens", "kings" }

local function packs() return options.two_packs and #seats >= 5 and 2 or 1 end
local function onward(rank, steps) return (rank + steps - 1) % 13 + 1 end

function uses(card) return card.pack <= packs() end
function arrange(seat) return sorted(seat.hand, "low") end

function round()
  deal()
  state.turns, state.rank = 0, 0
end

local function claim(seat)
  if not options.choice or state.turns == 0 then return onward(state.rank, 1) end
  local ranks = { onward(state.rank, -1), state.rank, onward(state.rank, 1) }
  state.due = nil
  return ask(seat, "claim", "Which rank will you claim?", ranks, { labels = RANKS })
end

-- Returns who was right, if anybody challenged.
local function challenge(seat)
  local claimed = #played .. " " .. (#played > 1 and state.due or state.due == "sixes" and "six" or state.due:sub(1, -2))
  local _, challenger = ask_first(others(seat), function()
    return "challenge", { "Did {} really play {}?", seat, claimed }, { "Cheat!" }
  end, { seconds = options.seconds, pass = "Believe it", title = { "{} claims {}", seat, claimed } })
  if not challenger then
    say("Nobody challenged {}.", seat)
    return nil
  end
  show(played)
  local is_true = all(played, { low = state.rank })
  moment(played, is_true and "{} challenged, but {} told the truth." or "{} caught {} cheating!", challenger, seat)
  local loser = is_true and challenger or seat
  say("{} took the pile of {}.", loser, #pile + #played)
  move(pile, loser.hand)
  move(played, loser.hand)
  return is_true and seat or challenger
end

function turn(seat)
  state.rank = claim(seat)
  state.due, state.player, state.turns = RANKS[state.rank], seat, state.turns + 1
  local prompt = { "Put down {}, or pretend to", state.due }
  move(ask(seat, "play", prompt, seat.hand, { least = 1, most = 4, verb = "Put down", to = played }), played)
  say("{} put down {}, and claims {}.", seat, #played == 1 and "one card" or #played .. " cards", state.due)
  local victor = challenge(seat)
  move(played, pile)
  if #seat.hand == 0 then finish(seat) end
  if state.turns == 200 then
    local _, fewest = lowest(seats, function(other) return #other.hand end)
    finish(filter(seats, function(other) return #other.hand == fewest end))
  end
  return options.victor and victor or seat.left
end

advice = {}

function advice.claim(seat)
  return function(rank) return count(seat.hand, { low = rank }) end
end

local function turns_until(card)
  return find(range(1, 13), function(at) return onward(state.rank, at * #seats) == card.low end) or 13
end

-- The last play is always challenged, so a computer keeps a rank for it, and spreads its other cards over the turns before.
function advice.play(seat)
  local function spare(kept) return #seat.hand - count(seat.hand, { low = kept.low }) - turns_until(kept) end
  local last = lowest(filter(seat.hand, function(card) return card.low ~= state.rank and spare(card) >= 0 end), turns_until)
  local bluffs = sorted(seat.hand, function(card) return last and card.low == last.low and 0 or -turns_until(card) end)
  local extra = last and spare(last) + 1 <= turns_until(last) + 2 and first(bluffs, math.min(2, spare(last) + 1)) or {}
  local is_true = any(seat.hand, { low = state.rank })
  return function(card)
    if card.low == state.rank then return 5 end
    return not is_true and contains(extra, card) and 1 or -select(2, find(bluffs, function(it) return it == card end))
  end
end

function advice.challenge(seat)
  local room = 4 * packs() - count(seat.hand, { low = state.rank }) - #played
  local is_sure, is_doubtful = room < 0 or #state.player.hand == 0, room == 0 and #played < 3 and #pile < 8
  return function() return is_sure and 100 or is_doubtful and 1 or -1 end
end

game {
  name = "Roles", players = "4-12", best = 6, minutes = 20, color = "#5b2a86", cover = { "Thief", "Detective" },
  description = "There are thieves at the masquerade. Talk, vote, and unmask them before they take the house.",
  computers = false, dealer = false,
  cards = {
    { name = "Thief", copies = 3, color = "#8f1d2c", subtitle = "With the thieves",
      text = "Each night the thieves lock somebody in the cellar. The house is yours once you are as many as the rest." },
    { name = "Detective", color = "#1f5f8b", subtitle = "With the guests",
      text = "Each night, name a player, and learn whether they are a thief." },
    { name = "Locksmith", color = "#1f5f8b", subtitle = "With the guests",
      text = "Each night, name another player. They cannot be locked up that night." },
    { name = "Guest", copies = 7, subtitle = "With the guests",
      text = "Talk, listen and vote. The guests are safe once every thief is unmasked." },
  },
  counters = { "day", "vote" },
  options = {
    { "minutes", label = "A day lasts", format = "{} minutes", choices = { 2, 3, 5, 10, 60 }, default = 5 },
    { "quiet", label = "A quiet first night", default = true },
  },
  rules = [[
    Your secret role is in your hand. There is one thief among 4 to 6 players, two among 7 to 9, and three among more.
    Thieves know each other. Everybody else is a guest, and nobody has to host.
    **At night** everybody names a player in secret, so that nobody can tell who has a task. Whoever the thieves name
    is locked in the cellar, and is out. On a quiet first night, nobody is.
    **By day**, talk and vote. You can change your vote until you press Done. Whoever has the most votes is unmasked,
    and is out. After a tie, nobody is.
    **The guests** are safe once every thief is unmasked. The thieves have the house once they are as many as the rest.
  ]],
}

local function thieves() return math.min(3, math.floor((#seats - 1) / 3)) end
local function role(seat) return seat.hand[1].name end
local function is_thief(seat) return role(seat) == "Thief" end

function uses(card)
  local locksmiths = #seats >= 6 and 1 or 0
  local cast = { Thief = thieves(), Detective = 1, Locksmith = locksmiths, Guest = #seats - thieves() - 1 - locksmiths }
  return card.copy <= cast[card.name]
end

function round()
  deal(1)
  local gang = filter(seats, is_thief)
  if #gang > 1 then whisper(gang, "The thieves are {}.", gang) end
  say("The roles have been dealt. Look at yours, and tell nobody.")
end

local function see_if_it_is_over()
  local left = clockwise(eldest)
  local at_large = count(left, is_thief)
  if at_large > 0 and 2 * at_large < #left then return end
  local gang = filter(seats, is_thief)
  for _, seat in ipairs(seats) do show(seat.hand) end
  status(at_large > 0 and "The thieves have the house: {}." or "The guests are safe from {}.", gang)
  finish(at_large > 0 and gang or without(seats, gang))
end

-- Whoever is named most often, unless there is a tie.
local function most_named(named)
  local tallies = sorted(groups(named, "number"), function(same) return -#same end)
  return tallies[1] and (not tallies[2] or #tallies[1] > #tallies[2]) and tallies[1][1] or nil
end

local PROMPTS = { Thief = "Whom do you lock in the cellar?", Detective = "Whose mask do you look behind?",
  Locksmith = "Whose door do you guard?", Guest = "Name anybody: it changes nothing" }

local function night()
  local left, is_quiet = clockwise(eldest), options.quiet and not state.day
  status("Everybody names a player in secret.")
  local named = ask_all(left, function(seat)
    local prompt = is_quiet and is_thief(seat) and "It is a quiet night: name anybody" or PROMPTS[role(seat)]
    return "night", "🌙 " .. prompt, without(left, is_thief(seat) and filter(left, is_thief) or { seat })
  end, { secret = true, title = "🌙 Night" })

  local targets, guarded = {}, nil
  for seat, other in pairs(named) do
    if is_thief(seat) then table.insert(targets, other) end
    if role(seat) == "Locksmith" then guarded = other end
    if role(seat) == "Detective" then whisper(seat, is_thief(other) and "{} is a thief." or "{} is no thief.", other) end
  end
  local victim = most_named(targets) or targets[1]
  if is_quiet or victim == guarded then return announce("☀️ The night has passed, and everybody is still here.") end
  announce("☀️ In the morning, {} is found locked in the cellar.", victim)
  eliminate(victim)
end

local function day()
  local left = clockwise(eldest)
  state.day = (state.day or 0) + 1
  status("Talk, and vote for whom to unmask. The day ends when all have pressed Done.")
  repeat
    local target, voter = ask_first(left, function(seat)
      return "vote", seat.vote and "Change your vote, or press Done" or "Vote for whom to unmask", others(seat)
    end, { seconds = 60 * options.minutes, continues = true, pass = "Done", title = "☀️ Day" })
    if voter then
      voter.vote = target
      say("{} votes for {}.", voter, target)
    end
  until not voter

  local suspect = most_named(map(filter(left, function(seat) return seat.vote end), "vote"))
  for _, seat in ipairs(left) do seat.vote = nil end
  if not suspect then return say("The guests could not agree, so nobody is unmasked.") end
  show(suspect.hand)
  moment(suspect.hand, "{} is unmasked: {}.", suspect, suspect.hand)
  eliminate(suspect)
end

function turn()
  night()
  see_if_it_is_over()
  day()
  see_if_it_is_over()
end

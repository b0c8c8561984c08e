-- Makes the world that a game file runs in. It is run once for each Lua state, and is the only code that sees the real globals.
--
-- A file gets no way to catch an error, so it cannot outlive a spent budget, and nothing that differs from one run to the next.
-- What it asks of Rust, it yields.

local codes, unknown = ...
local yield = coroutine.yield

-- `world` holds the names that are given. `file` holds those that the file defines, and is cleared at each checkpoint.
local world, file = {}, {}
-- For each card, zone, seat and team, its place in the order that `pairs` keeps.
local ranks = {}
local zones, bases = {}, {}
local is_ready, is_loading = false, false
-- 2 while a move is first made, 1 while one is replayed, and 0 while a computer looks ahead.
local volume = 2
local NOTHING = table.freeze({})

local function before(one, other)
  local kind, other_kind = type(one), type(other)
  if kind ~= other_kind then return kind < other_kind end
  if kind == "table" then return ranks[one] < ranks[other] end
  if kind == "boolean" then return other and not one end
  return one < other
end

local function keys_of(map)
  local keys = {}
  for key in pairs(map) do
    if type(key) == "function" or type(key) == "table" and not ranks[key] then
      error("pairs can go over keys that are numbers, words, cards, zones, seats and teams, and no others")
    end
    table.insert(keys, key)
  end
  table.sort(keys, before)
  return keys
end

local function refuse(what, name, ...)
  local known = {}
  for _, names in ipairs({ ... }) do
    for key in pairs(names) do
      if type(key) == "string" then table.insert(known, key) end
    end
  end
  table.sort(known)
  error(unknown(what, tostring(name), known))
end

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local function checked(how, allowed)
  if how == nil then return NOTHING end
  if type(how) ~= "table" then error("the last argument should be a table of settings, such as { count = 3 }") end
  if volume == 2 then
    for key in pairs(how) do
      if not allowed[key] then refuse("setting", key, allowed) end
    end
  end
  return how
end

local function only(library, names)
  local part = {}
  for name in pairs(set_of(names)) do part[name] = library[name] end
  local function missing(_, name)
    if is_ready and name == "random" then error("write `random(6)` for `math.random(6)`, so that the game can be saved") end
    return is_ready and refuse("function", name, part) or nil
  end
  return table.freeze(setmetatable(part, { __index = missing }))
end

world.math = only(math, "abs ceil floor fmod huge max min modf sqrt")
world.string = only(string, "byte char find format gmatch gsub len lower match rep reverse sub upper")
world.table = only(table, "concat insert move pack remove sort unpack")
world.assert, world.error, world.select, world.setmetatable = assert, error, select, setmetatable
world.tonumber, world.type, world.unpack = tonumber, type, unpack

function world.tostring(value)
  local kind = type(value)
  if kind == "table" and ranks[value] then return value.name or kind end
  return (kind == "table" or kind == "function") and kind or tostring(value)
end

function world.pairs(map)
  local keys, at = keys_of(map), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or map[keys[at]] ~= nil
    if keys[at] ~= nil then return keys[at], map[keys[at]] end
  end
end

-- A loop over a zone meets the cards that it held at the start, even while it moves them.
function world.ipairs(list)
  if type(list) ~= "table" then error("a list was expected here, and this is " .. type(list)) end
  return ipairs(zones[list] and table.clone(list) or list)
end

-- The least volume at which each is heard.
local HEARD = { say = 2, moment = 2, print = 2, status = 1, note = 1, whisper = 1 }
for name, code in pairs(codes) do
  local least = HEARD[name] or 0
  world[name] = function(...)
    if volume >= least then return yield(code, ...) end
  end
end

local FOR_A_MOVE = set_of("face column row bottom")
local MOVE, DECIDE = codes.move, codes.decide
world.decide = nil

function world.move(cards, zone, how)
  if how == nil then return yield(MOVE, cards, zone) end
  how = checked(how, FOR_A_MOVE)
  return yield(MOVE, cards, zone, how.face, how.column, how.row, how.bottom)
end

local FOR_A_QUESTION = set_of("count least most verb labels to default")
local FOR_A_TURN = set_of("count least most verb labels to default secret back always interrupts")
local FOR_SEVERAL = set_of("secret title")
local FOR_A_WINDOW = set_of("seconds title pass continues")
local TURN, TOGETHER, WINDOW, REST = 1, 2, 3, 4

local function question(allowed, seat, name, prompt, choices, how)
  if name == nil then return nil end
  how = checked(how, allowed)
  return { seat, name, choices, how.count or how.least or how.most and 1, how.count or how.most, prompt, how }
end

local function questions_for(seats, asking, questions)
  for _, seat in world.ipairs(seats) do
    questions[#questions + 1] = question(FOR_A_QUESTION, seat, asking(seat))
  end
  return questions
end

function world.ask(seat, name, prompt, choices, how)
  local questions = { question(FOR_A_TURN, seat, name or false, prompt, choices, how) }
  how = how or NOTHING
  if how.interrupts then
    local rest = {}
    for _, other in ipairs(world.seats) do
      if other ~= seat then table.insert(rest, other) end
    end
    questions_for(rest, how.interrupts, questions)
  end
  local who, answer = yield(DECIDE, TURN, questions, how, how.secret, how.always)
  -- A second value would slip into `{ ask(…) }` and `math.min(…, ask(…))`, so there is one only where it tells something.
  if how.interrupts then return answer, who end
  return answer
end

function world.ask_all(seats, asking, how)
  how = checked(how, FOR_SEVERAL)
  local replies, answers = { yield(DECIDE, TOGETHER, questions_for(seats, asking, {}), how, how.secret) }, {}
  for at = 1, #replies, 2 do answers[replies[at]] = replies[at + 1] end
  return answers
end

function world.ask_first(seats, asking, how)
  how = checked(how, FOR_A_WINDOW)
  local questions = {}
  -- Everybody listed is asked, so that nobody can tell who had anything to answer with.
  for at, seat in world.ipairs(seats) do
    questions[at] = question(FOR_A_QUESTION, seat, asking(seat)) or { seat, "", NOTHING, nil, nil, "", NOTHING }
  end
  local who, answer = yield(DECIDE, WINDOW, questions, how, false, false, how.seconds or 10)
  return answer, who
end

function world.pause(seconds, title)
  local questions = {}
  for at, seat in ipairs(world.seats) do questions[at] = { seat, "", NOTHING, nil, nil, "", NOTHING } end
  yield(DECIDE, REST, questions, { title = title, pass = "Continue" }, false, false, seconds or 10)
end

setmetatable(world, {
  __index = function(_, name)
    local seats = is_ready and rawget(world, "seats")
    if seats and zones[bases[seats[1]][name]] then error(("each seat has its own `%s`. Write `seat.%s`"):format(name, name)) end
    if is_ready then refuse("name", name, world, file) end
  end,
})
setmetatable(file, {
  __index = world,
  __newindex = function(_, name, value)
    if not is_loading then
      error(("`%s` would be a new global. Write `local %s`, or keep it as `state.%s`"):format(name, name, name))
    end
    rawset(file, name, value)
  end,
})

-- A table for the file's own fields, behind which the engine's lie.
local function holder(base)
  local function assign(self, key, value)
    if base[key] ~= nil then error(("`%s` is kept by the engine, and cannot be set"):format(key)) end
    rawset(self, key, value)
  end
  local made = setmetatable({}, { __index = base, __newindex = assign, __metatable = false })
  bases[made] = base
  return made
end

local boot = { world = world, file = file }

function boot.holder(rank, number)
  local made = holder({ number = number })
  ranks[made] = rank
  return made, bases[made]
end

function boot.card(rank, card)
  ranks[card] = rank
  table.freeze(card)
end

function boot.zone(rank, name, owner)
  local zone = table.freeze(setmetatable({}, { __index = { name = name, owner = owner } }))
  ranks[zone], zones[zone] = rank, true
  local place = owner and bases[owner] or world
  local reserved = set_of(owner and "left right partner team seats score away eliminated out"
    or "seats teams state options dealer eldest")
  if rawget(place, name) ~= nil or reserved[name] then
    error(("a zone cannot be called `%s`, which means something else already"):format(name))
  end
  place[name] = zone
  return zone
end

function boot.options(values)
  local missing = function(_, name) refuse("option", name, values) end
  world.options = table.freeze(setmetatable(values, { __index = missing }))
end

-- Seats the first `count` of `all_seats`, in so many teams.
function boot.seat(all_seats, count, all_teams, team_count)
  local seats = table.freeze(table.move(all_seats, 1, count, 1, {}))
  local teams = table.freeze(table.move(all_teams, 1, team_count, 1, {}))
  for number, team in ipairs(teams) do
    local members = {}
    for at = number, count, team_count do table.insert(members, seats[at]) end
    bases[team].seats = table.freeze(members)
  end
  for number, seat in ipairs(seats) do
    local base = bases[seat]
    base.left, base.right = seats[number % count + 1], seats[(number - 2) % count + 1]
    base.team = team_count > 0 and teams[(number - 1) % team_count + 1] or nil
    base.partner = team_count > 0 and count > team_count and seats[(number - 1 + team_count) % count + 1] or nil
  end
  world.seats, world.teams = seats, teams
end

-- The library's own tables are shared by every match in this state.
function boot.freeze()
  for _, value in pairs(world) do
    if type(value) == "table" and not table.isfrozen(value) then table.freeze(value) end
  end
end

function boot.set_volume(level)
  volume = level
end

-- Runs the file's top level anew.
function boot.load(chunk)
  table.clear(file)
  is_ready, is_loading = true, true
  chunk()
  is_loading = false
end

-- Runs a round, or a seat's turn.
function boot.play(newcomers, number, seat)
  for at = #world.seats - newcomers + 1, #world.seats do
    if rawget(file, "joined") then file.joined(world.seats[at]) end
  end
  if seat then return file.turn(seat) end
  if not rawget(file, "round") then error("the file needs a function called `round`, which deals and plays one round") end
  return file.round(number)
end

function boot.unused(cards)
  local unused = {}
  for _, card in ipairs(rawget(file, "uses") and cards or NOTHING) do
    if not file.uses(card) then table.insert(unused, card) end
  end
  return unused
end

-- A number for each choice, or nothing if the file has no advice.
function boot.merits(name, seat, choices, is_a_selection)
  local advise = (rawget(file, "advice") or NOTHING)[name]
  if not advise then return nil end
  local advised, merits = advise(seat, choices), {}
  for at, choice in ipairs(choices) do
    if type(advised) == "function" then
      merits[at] = advised(choice)
      if type(merits[at]) ~= "number" then
        error(("game:%d: advice.%s should rate every choice with a number"):format(debug.info(advise, "l"), name), 0)
      end
    elseif is_a_selection and type(advised) == "table" then
      merits[at] = table.find(advised, choice) and 1 or -1
    else
      merits[at] = advised == choice and 1 or -1
    end
  end
  return merits
end

-- The names of the questions that the file has advice on.
function boot.advised()
  local advice = rawget(file, "advice")
  return type(advice) == "table" and keys_of(advice) or NOTHING
end

-- The innermost line of the file at which a coroutine stands.
function boot.line(thread)
  for level = 0, 60 do
    local source, line = debug.info(thread, level, "sl")
    if source == "game" then return line end
  end
end

return boot

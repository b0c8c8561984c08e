-- The names that a game file is given are those of src/script/definitions.lua.
local given = {}
for line in io.lines("src/script/definitions.lua") do
  given[#given + 1] = line:match("^function ([%w_]+)") or line:match("^([%w_]+) =")
end

std = "lua51+lua53"
max_line_length = 130

local function with_zones(zones)
  -- A file keeps its own fields on `state` and on seats.
  local open, names = { "state", "seats", "teams", "dealer", "eldest" }, {}
  for name in (table.concat(given, " ") .. " " .. zones):gmatch("%S+") do
    if not (" " .. table.concat(open, " ") .. " "):find(" " .. name .. " ", 1, true) then names[#names + 1] = name end
  end
  return { read_globals = names, globals = { "round", "turn", "uses", "arrange", "joined", "advice", (table.unpack or unpack)(open) } }
end

for game, zones in pairs({
  cheat = "pile played", cribbage = "starter pile crib", durak = "upcard bout beaten", euchre = "trick upcard aside",
  ["gin-rummy"] = "stock discard", golf = "discards drawn", hearts = "trick", ["last-card"] = "discards",
  ["oh-hell"] = "trick upcard aside", palace = "pile burnt", party = "prompts prompt answers hat old_answers old_prompts",
  president = "pile aside", roles = "", signals = "masts discards lit", spades = "trick",
}) do
  files["decks/games/" .. game .. ".lua"] = with_zones(zones)
end

files["src/script/library.lua"] = { globals = given, read_globals = { "trick" } }
files["src/script/definitions.lua"] = { allow_defined_top = true, ignore = { "131", "212" } }
files["src/script/boot.lua"] = {
  read_globals = { "table.freeze", "table.isfrozen", "table.clone", "table.clear", "table.find", "debug.info" },
}

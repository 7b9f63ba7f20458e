-- Prints the tables of docs/performance.md. From the project's root: luajit compare.lua PATH_TO_TUMBLE [NAME...]
-- A name is a table's, a scene's, or TABLE/SCENE. It exits with 1 if a figure is short of its target.
package.path = "./?.lua;" .. package.path
local runner = require "tests.bench.runner"

runner.tumble = assert(arg[1], "usage: luajit tests/bench/compare.lua PATH_TO_TUMBLE [NAME...]")

local tables = {}
for _, module in ipairs { "peers", "ratios" } do
  for _, item in ipairs(require("tests.bench." .. module)) do
    table.insert(tables, item)
  end
end

local function isCalled(name, item, scene)
  return name == item.name or name == scene or name == item.name .. "/" .. scene
end

local function scenesOf(item, names)
  local chosen = {}
  for _, scene in ipairs(item.scenes) do
    local isWanted = not names[1]
    for _, name in ipairs(names) do
      isWanted = isWanted or isCalled(name, item, scene)
    end
    if isWanted then table.insert(chosen, scene) end
  end
  return chosen
end

local names = { unpack(arg, 2) }
for _, name in ipairs(names) do
  local isKnown, choices = false, {}
  for i, item in ipairs(tables) do
    isKnown = isKnown or scenesOf(item, { name })[1] ~= nil
    choices[i] = ("  %s: %s"):format(item.name, table.concat(item.scenes, " "))
  end
  if not isKnown then
    runner.note('there is no table or scene "%s"; there are\n%s', name, table.concat(choices, "\n"))
    os.exit(2)
  end
end

local ran, fault = pcall(function()
  for _, item in ipairs(tables) do
    local scenes = scenesOf(item, names)
    if scenes[1] then item.run(scenes) end
  end
end)
runner.clean()
if not ran then
  runner.note("%s", fault)
  os.exit(2)
end

local without = runner.skipped[1] and " (without " .. table.concat(runner.skipped, ", ") .. ")" or ""
local short = table.concat(runner.shortfalls, ", ")
print(
  (short ~= "" and "short of target: " .. short or without == "" and "all targets met" or "no target missed")
    .. without
)
os.exit(short == "" and 0 or 1)

-- `tumble test`: runs busted on a game's specs, from the game's folder, or on spec files.
local commands = require "tumble.cli.commands"
local system = require "tumble.ffi.system"
local textFile = require "tumble.ffi.text_file"
local tumble = require "tumble"

local USAGE = [[
usage: tumble test [PATH...] [--watch] [BUSTED FLAG...]

Runs the specs of each PATH: a game's folder, a folder of specs or a spec file (the working directory if none).
The specs of a game run with its folder as the working directory. `busted --help` lists the flags.

  --watch                run them again whenever a file of the game is saved
  --filter PATTERN       run only the tests whose names match
  -o junit               print the results as JUnit XML]]

---busted's flags whose value may be the next argument.
local TAKES_VALUE = {}
for flag in
  ([[-p --pattern --exclude-pattern -e -o --output -C --directory -f --config-file --coverage-config-file -t --tags
  --exclude-tags --filter --filter-out -m --lpath --cpath -r --run --repeat --seed --lang --loaders --helper --lua
  -Xoutput --Xoutput -Xhelper --Xhelper]]):gmatch("%S+")
do
  TAKES_VALUE[flag] = true
end

---@param arguments string[]
---@return string[] paths
---@return string[] flags busted's
---@return boolean isWatching
local function split(arguments)
  local paths, flags, isValue, isWatching = {}, {}, false, false
  for _, argument in ipairs(arguments) do
    if argument == "--watch" and not isValue then
      isWatching = true
    else
      table.insert((isValue or argument:find("^%-")) and flags or paths, argument)
    end
    isValue = not isValue and TAKES_VALUE[argument] or false
  end
  return paths, flags, isWatching
end

---busted would exit as it does when a test fails.
---@param flags string[]
---@return string?
local function mistakeIn(flags)
  local parser = require "busted.modules.cli" { standalone = false, output = "plainTerminal" }
  local _, fault = parser:parse(flags)
  return fault and fault:match("^: error: (.-); re%-run")
end

---Groups the paths by the folder that they must run from.
---@param paths string[]
---@return { folder: string, specs: string[], paths: string[] }[]? groups
---@return string? fault
local function group(paths)
  local files, path = require "tumble.util.files", require "pl.path"
  local groups, byFolder = {}, {}
  for _, given in ipairs(paths) do
    local target = files.absolute(given)
    local folder = files.gameOf(target) or files.absolute(".")
    local specs = path.isdir(target .. "/spec") and target .. "/spec" or target
    if not path.exists(target) then return nil, ("no file or folder %s"):format(given) end
    if path.isfile(target) and not target:find("%.lua$") then
      return nil, ("%s is not a spec; name a .lua file or a folder"):format(given)
    end
    if specs == folder then
      return nil, ("%s has no spec/ folder; add one with a file such as game_spec.lua"):format(target)
    end
    if not byFolder[folder] then
      byFolder[folder] = { folder = folder, specs = {}, paths = {} }
      table.insert(groups, byFolder[folder])
    end
    table.insert(
      byFolder[folder].specs,
      specs:sub(1, #folder + 1) == folder .. "/" and specs:sub(#folder + 2) or specs
    )
    table.insert(byFolder[folder].paths, given)
  end
  return groups
end

---@param ... string[]
---@return string[]
local function concatenate(...)
  local all = {}
  for _, list in ipairs { ... } do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

---busted runs once in a process, so each game gets its own.
---@param groups { paths: string[] }[]
---@param flags string[]
---@return integer status
local function runApart(groups, flags)
  local status = 0
  for _, each in ipairs(groups) do
    if system.run(concatenate({ tumble.program, "test" }, each.paths, flags)) ~= 0 then status = 1 end
  end
  return status
end

---@param groups { folder: string }[]
---@param arguments string[]
---@return integer status
local function watch(groups, arguments)
  local folders = {}
  for i, each in ipairs(groups) do
    folders[i] = each.folder
  end
  require "tumble.cli.project.watch"(folders, concatenate({ tumble.program, "test" }, arguments))
  return 0
end

---@type tumble.Command
return {
  summary = "runs a game's specs, or spec files, under busted",
  usage = USAGE,
  main = function(arguments)
    if not pcall(require, "busted.runner") then
      return commands.refuse("test", "busted is not installed; on Debian, install lua-busted", 1)
    end
    local paths, flags, isWatching = split(arguments)
    local mistake = mistakeIn(flags)
    if mistake then return commands.refuse("test", mistake .. "\nSee tumble test --help.") end
    local groups, fault = group(paths[1] and paths or { "." })
    if not groups then return commands.refuse("test", fault) end
    if isWatching then return watch(groups, concatenate(paths, flags)) end
    if #groups > 1 then return runApart(groups, flags) end
    require("pl.path").chdir(groups[1].folder)
    require "tumble.assertions"
    setfenv(
      require("busted.modules.files.lua").load,
      setmetatable({ loadfile = textFile.load }, { __index = _G })
    )
    _G.arg = concatenate(flags, groups[1].specs)
    -- busted reports failures by raising an error with no message.
    local ok, problem = pcall(require "busted.runner", { standalone = false })
    if not ok and problem then io.stderr:write(tostring(problem), "\n") end
    return ok and 0 or 1
  end,
}

-- `tumble check`: reports every fault that can be found without running the game.
local commands = require "tumble.cli.commands"

local USAGE = [[
usage: tumble check PATH

Reads every scene, prefab, map and script of a game, or one scene file and what it uses, and runs none of it.
It reports bad fields, missing files, unknown actions and layers, ids that no entity has, and Lua syntax errors,
each as FILE:LINE: MESSAGE with FILE from the game's folder. It exits with 1 if there is any.
What Tumble cannot show gets a warning, which is no fault.]]

---@type tumble.Command
return {
  summary = "reports every fault in a game's files, without running it",
  usage = USAGE,
  main = function(arguments)
    local given, mistake = commands.parse(arguments, "PATH", {})
    if not given then return commands.refuse("check", mistake .. "\nSee tumble check --help.") end
    local isDone, faults, warnings = pcall(require "tumble.cli.check.game", given.path, {})
    if not isDone then return commands.refuse("check", faults) end
    if warnings[1] then io.stderr:write(table.concat(warnings, "\n"), "\n") end
    if not faults[1] then return 0 end
    io.stderr:write(table.concat(faults, "\n"), "\n")
    return commands.GAME_FAULT
  end,
}

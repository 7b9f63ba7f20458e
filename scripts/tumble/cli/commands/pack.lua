-- `tumble pack`: makes a folder that runs where Tumble is not installed.
local commands = require "tumble.cli.commands"

local USAGE = [[
usage: tumble pack PATH -o DIR

Checks a game, and makes a folder with it, the player, the libraries that it needs and their licences.
DIR/play starts it, and takes the options of `tumble run`. Specs and dot files are left out. The player's
machine supplies Linux on the same kind of processor, a glibc as new as this one's, and the graphics driver.

  -o DIR                 a new or empty folder, or one that was packed before]]

---@type tumble.Command
return {
  summary = "makes a folder that runs where Tumble is not installed",
  usage = USAGE,
  main = function(arguments)
    local given, mistake = commands.parse(arguments, "PATH", { ["-o"] = true })
    if not given or not given["-o"] then
      return commands.refuse(
        "pack",
        (mistake or "give the folder to make, as -o DIR") .. "\nSee tumble pack --help."
      )
    end
    local isDone, result = pcall(require "tumble.cli.pack.folder", given.path, given["-o"])
    if not isDone then return commands.refuse("pack", result) end
    if result[1] then
      io.stderr:write(table.concat(result, "\n"), "\n")
      return commands.refuse("pack", "nothing was packed, as the game has faults", commands.GAME_FAULT)
    end
    io.stderr:write(("Packed. Start the game with %s/play\n"):format((given["-o"]:gsub("/+$", ""))))
    return 0
  end,
}

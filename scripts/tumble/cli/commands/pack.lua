-- `tumble pack`: makes a folder that runs where Tumble is not installed.
local build = require "tumble.build"
local commands = require "tumble.cli.commands"
local errors = require "tumble.ffi.errors"

local USAGE = [[
usage: tumble pack PATH -o DIR [--target linux|windows] [--zip]

Checks a game, and makes a folder with it, the player, the libraries that it needs and their licences.
DIR/play or DIR/play.exe starts it, and takes the options of `tumble run`. Specs and dot files are left out.

  -o DIR                  a new or empty folder, or one that was packed before
  --target linux|windows  the system that the game is for; else it is this one
  --zip                   also make DIR.zip, which holds that folder]]

local TARGETS = { "linux", "windows" }

---@param given table
---@param target tumble.PackTarget
---@return string[] faults of the game
local function pack(given, target)
  local faults = require "tumble.cli.pack.folder"(given.path, given["-o"], target)
  if faults[1] then return faults end
  io.stderr:write(
    ("Packed. Start the game with %s/%s\n"):format(given["-o"]:gsub("[/\\]+$", ""), target.program)
  )
  if given["--zip"] then
    local folder = require("tumble.util.files").absolute(given["-o"])
    require "tumble.cli.pack.zip"(folder, folder .. ".zip")
    io.stderr:write(("Send players %s.zip\n"):format(folder))
  end
  return faults
end

---@type tumble.Command
return {
  summary = "makes a folder that runs where Tumble is not installed",
  usage = USAGE,
  main = function(arguments)
    local given, mistake =
      commands.parse(arguments, "PATH", { ["-o"] = true, ["--target"] = true, ["--zip"] = false })
    if not given or not given["-o"] then
      return commands.refuse(
        "pack",
        (mistake or "give the folder to make, as -o DIR") .. "\nSee tumble pack --help."
      )
    end
    local system = given["--target"] or build.system
    if errors.nearest(system, TARGETS) ~= system then
      return commands.refuse(
        "pack",
        ('there is no target "%s"%s'):format(system, errors.options(system, TARGETS))
      )
    end
    local isDone, result = pcall(pack, given, require("tumble.cli.pack." .. system))
    if not isDone then return commands.refuse("pack", result) end
    if result[1] then
      io.stderr:write(table.concat(result, "\n"), "\n")
      return commands.refuse("pack", "nothing was packed, as the game has faults", commands.GAME_FAULT)
    end
    return 0
  end,
}

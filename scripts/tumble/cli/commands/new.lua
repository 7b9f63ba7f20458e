-- `tumble new`: starts a game from a template.
local commands = require "tumble.cli.commands"

local USAGE = [[
usage: tumble new DIR [--template NAME]

Starts a small game, with a spec, in a new or empty folder. It is set up for the Lua language server, and for
editors that complete JSON from a schema.

  --template platformer  run and jump for coins (the default)
  --template topdown     push crates onto plates, seen from above
  --template 3d          run an animated robot over a course
  --refresh              only bring the completion files of the game in DIR up to date]]

local NEXT_STEPS = [[
Made %s. Next:

  cd %s
  tumble run .     play it; a saved file shows at once
  tumble edit .    change its scene
  tumble test      run its spec
]]

---@type tumble.Command
return {
  summary = "starts a game from a template",
  usage = USAGE,
  main = function(arguments)
    local given, mistake = commands.parse(arguments, "DIR", { ["--template"] = true, ["--refresh"] = false })
    if not given then return commands.refuse("new", mistake .. "\nSee tumble new --help.") end
    if given["--refresh"] and given["--template"] then
      return commands.refuse("new", "--refresh leaves the game as it is, so it takes no --template")
    end
    local template = require "tumble.cli.project.template"
    local action = given["--refresh"] and template.refresh or template.start
    local isDone, fault = pcall(action, given.path, given["--template"] or "platformer")
    if not isDone then return commands.refuse("new", fault) end
    if action == template.start then
      -- On Windows, Penlight escapes its own quotes, which `cd` would not take.
      local quoted = require("pl.utils").quote_arg(given.path):gsub('^%^(".*)%^"$', '%1"')
      io.stderr:write(NEXT_STEPS:format(given.path, quoted))
    end
    return 0
  end,
}

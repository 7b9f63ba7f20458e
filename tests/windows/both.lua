-- The programs of the two systems, as the specs of this folder run them from Linux.
local path, utils = require "pl.path", require "pl.utils"
local tumble = require "tumble"

local both = { WINDOWS = path.dirname(tumble.program) .. "/windows" }

both.PROGRAMS = { linux = { tumble.program }, windows = { "wine", both.WINDOWS .. "/tumble.exe" } }

-- Returns the exit status, and all that was printed.
function both.try(command, folder)
  local line = type(command) == "table" and utils.quote_arg(command) or command
  local _, status, output =
    utils.executeex(("(exec 2>&1; set -e; cd %s; %s)"):format(utils.quote_arg(folder or "."), line))
  return status > 255 and status / 256 or status, output
end

function both.run(command, folder)
  local status, output = both.try(command, folder)
  if status ~= 0 then error(("exit status %d:\n%s"):format(status, output), 2) end
  return output
end

-- The command for that system's `tumble`, with variables set as in `{ "NAME=value" }`.
function both.tumble(system, arguments, variables)
  local command = { "env", unpack(variables or {}) }
  for _, words in ipairs { both.PROGRAMS[system], arguments } do
    table.move(words, 1, #words, #command + 1, command)
  end
  return command
end

return both

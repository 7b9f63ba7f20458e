-- This build, installed and then moved, and a shell in an empty folder that has only that on its PATH.
local path, utils = require "pl.path", require "pl.utils"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local Prefix = {}
Prefix.__index = Prefix

function Prefix.install()
  local top = scratch.folder { ["my games/.keep"] = "" }
  local self = setmetatable({ top = top, home = top .. "/moved", folder = top .. "/my games" }, Prefix)
  self:run(
    utils.quote_arg { "cmake", "--install", path.dirname(tumble.program), "--prefix", top .. "/first" }
  )
  assert(os.rename(top .. "/first", self.home))
  return self
end

-- Returns the exit status, and all that the script printed.
function Prefix:try(script)
  local _, status, output = utils.executeex(utils.quote_arg {
    "env",
    "--ignore-environment",
    "--chdir=" .. self.folder,
    "HOME=" .. self.top,
    "PATH=" .. self.home .. "/bin:/usr/bin:/bin",
    "PKG_CONFIG_PATH=" .. self.home .. "/lib/pkgconfig",
    "sh",
    "-ec",
    "exec 2>&1\n" .. script,
  })
  return status > 255 and status / 256 or status, output
end

function Prefix:run(script)
  local status, output = self:try(script)
  if status ~= 0 then error(("%s\nexited with %d:\n%s"):format(script, status, output), 2) end
  return output
end

return Prefix

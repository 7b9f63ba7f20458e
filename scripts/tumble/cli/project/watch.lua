-- Runs a command again whenever a file is saved.
local authoring = require "tumble.ffi.authoring"
local files = require "tumble.util.files"
local system = require "tumble.ffi.system"

local POLL_SECONDS = 0.2

---@param folders string[]
---@return table<string, number> stamps by path
local function survey(folders)
  local stamps = {}
  for _, folder in ipairs(folders) do
    -- A folder may vanish while it is listed.
    local isListed, paths = pcall(files.list, folder)
    for _, path in ipairs(isListed and paths or {}) do
      stamps[folder .. "/" .. path] = authoring.stamp(folder .. "/" .. path)
    end
  end
  return stamps
end

---@param old table<string, number>
---@param new table<string, number>
---@param pattern string only paths that match it count
---@return string? path of a file that was changed, added or removed
local function difference(old, new, pattern)
  for _, stamps in ipairs { new, old } do
    for path in pairs(stamps) do
      if old[path] ~= new[path] and path:find(pattern) then return path end
    end
  end
end

---Ctrl+C ends it, with the command.
---@param folders string[]
---@param command string[] a program and its arguments
return function(folders, command)
  while true do
    local before = survey(folders)
    system.run(command)
    local after = survey(folders)
    io.stderr:write("Waiting for a save. Ctrl+C stops.\n")
    -- Specs may write reports and scenes, so only a script that was saved during the run counts.
    local saved = difference(before, after, "%.lua$")
    while not saved do
      system.sleep(POLL_SECONDS)
      saved = difference(after, survey(folders), "")
    end
    io.stderr:write("\n", saved, " changed.\n")
  end
end

-- Holds a packed game to its promise: no licence in it reaches the game.
local assert = require "luassert"
local files = require "tumble.util.files"

-- What Debian's notices must say, for each licence that asks nothing of a game but a credit.
local EVIDENCE = {
  ["Bitstream-Vera"] = "bitstream",
  ["BSD"] = "redistributions? [%w ]-source code must retain",
  ["FTL"] = "freetype project license",
  ["GCC-exception"] = "runtime library exception",
  ["LGPL"] = "l[%a]* general public",
  ["Libpng"] = "libpng",
  ["MIT"] = "permission [%w, ]-granted",
  ["Qhull"] = "qhull is free software",
  ["Zlib"] = "must not be misrepresented",
  ["ZPL-2.1"] = "redistributions in source code must retain",
}

-- Returns the licence of each file by its name.
return function(folder)
  local listed = {}
  local index = files.read(folder .. "/licences/README.txt")
  for file, licence, text in index:gmatch("\n(%S+) +(%S+) +(%S+%.txt) +%S") do
    local notices = files.read(folder .. "/licences/" .. text):lower():gsub("%s+", " ")
    assert(EVIDENCE[licence], ("%s is under %s, which may reach the game"):format(file, licence))
    assert(notices:find(EVIDENCE[licence]), ("%s does not grant %s"):format(text, licence))
    assert(
      licence ~= "LGPL" or not file:find("tumble") and not file:find("^lua"),
      text .. " is linked into " .. file
    )
    listed[file] = licence
  end
  for _, file in ipairs(files.list(folder .. "/engine")) do
    local name = file:match("[^/]*$")
    assert(listed[name] or name:find("%.lua$") or name:find("^libtumble"), name .. " has no licence")
  end
  return listed
end

-- What dpkg knows of this machine's files.
local utils = require "pl.utils"

local debian = { COMMON_LICENCES = "/usr/share/common-licenses" }

---@param ... string
---@return string output which is empty if there is no dpkg
local function askDpkg(...) return (select(3, utils.executeex(utils.quote_arg { "dpkg-query", ... }))) end

---@param paths string[]
---@return table<string, { name: string, source: string?, notices: string }> packages by path
function debian.packagesOf(paths)
  local sources, spellings, packages = {}, {}, {}
  local format = "--showformat=${binary:Package} ${source:Package} ${source:Version}\n"
  for owner, source in askDpkg("--show", format):gmatch("(%S+) ([^\n]*)") do
    sources[owner] = source
  end
  -- /lib is a link to /usr/lib, and a package may list its files under either.
  for _, file in ipairs(paths) do
    local short = file:gsub("^/usr", "")
    table.insert(spellings, short)
    table.insert(spellings, "/usr" .. short)
  end
  for owner, file in askDpkg("--search", unpack(spellings)):gmatch("([^%s,]+)[^\n]-: (/[^\n]*)") do
    local short, name = file:gsub("^/usr", ""), owner:gsub(":.*", "")
    packages[short] =
      { name = name, source = sources[owner], notices = ("/usr/share/doc/%s/copyright"):format(name) }
    packages["/usr" .. short] = packages[short]
  end
  return packages
end

return debian

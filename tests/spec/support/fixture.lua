-- Copies of the game in tests/fixtures/version_1.
local dir = require "pl.dir"
local scratch = require "tests.spec.support.scratch"

local fixture = { FOLDER = "tests/fixtures/version_1" }

-- The text of each of its files, by path.
function fixture.files()
  local files = {}
  for _, file in ipairs(dir.getallfiles(fixture.FOLDER)) do
    files[file:sub(#fixture.FOLDER + 2)] = scratch.read(file)
  end
  return files
end

return fixture

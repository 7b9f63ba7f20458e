-- A module with state of each kind. Whatever the other scripts see goes into its sum, and that into the journal.
local ledger = { notes = {}, byEntity = setmetatable({}, { __mode = "k" }) }

local sum = 0

function ledger.add(number) sum = (sum * 31 + math.floor(number * 16)) % 1000003 end

function ledger.sum() return sum end

function ledger.counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end, function() return count end
end

ledger.Point = {}
ledger.Point.__index = ledger.Point

function ledger.Point:size() return self.x + self.y end

return ledger

local Desk = require "tests.spec.support.desk"
local Workbench = require "tests.spec.support.workbench"

local HUD = [[return { start = function(self)
  self.world.ui:add { type = "bar", id = "health", value = 0.25, data = self }
end }]]

describe("the editor's Elements tab", function()
  after_each(Workbench.closeAll)

  it("lists the elements in play, and the fields of the one that is clicked", function()
    local bench = Workbench.with('{ "id": "hud", "Script": { "path": "hud.lua" } }', { ["hud.lua"] = HUD })
    local desk = Desk.new(bench, finally):click("Elements")
    bench:run("play.start"):run("play.pause"):steps(2)
    assert.is_false(desk:settle():has("value = 0.25"))
    assert.is_true(desk:click('bar "health", at 0, 0, 160 by 14'):has("value = 0.25"))
  end)
end)

local Workbench = require "tests.spec.support.workbench"
local specWriter = require "editor.play.spec_writer"

local TYPIST = [[return {
  props = { seen = "" },
  update = function(self)
    local input = self.world.input
    if input:pressedControl() == "k" then input:rebindControl("jump", "k") end
    self.seen = self.seen .. input:typed() .. (input:pressed("jump") and input:label("jump") or "")
    self.entity.Transform.x = #self.seen
  end,
}]]

describe("the editor's tape", function()
  after_each(Workbench.closeAll)

  it("keeps text, presses, labels and what a rebinding made of them, and so does its spec", function()
    local bench =
      Workbench.with('{ "id": "hero", "Script": { "path": "typist.lua" } }', { ["typist.lua"] = TYPIST })
    local input = bench:select("hero"):run("play.start"):run("play.pause").editor:world().input
    input:setKeyLabel("k", "Л")
    input:type('Zoë "')
    for _ = 1, 2 do
      input:press("k")
      bench:steps(3)
    end
    local last = bench.editor.play.run.tick
    for _, tick in ipairs { 0, 2, last } do
      bench:run("timeline.seek", { tick = tick }):settle()
    end
    assert.equal('Zoë "Л', bench:find("hero").script.seen)
    assert.matches("assert.near(8.000", specWriter(bench.editor, "types"), 1, true)
  end)
end)

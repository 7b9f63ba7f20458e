local Sandbox = require "tests.spec.support.sandbox"
local tiled = require "tests.spec.support.tiled"

describe("tumble run, as files are saved,", function()
  it("ignores them and the designer's keys once the game is shipped", function()
    local box = Sandbox.new()
    finally(function() box:remove() end)
    local script = [[io.stdout:setvbuf("line")
      return { start = function() print("drawn") end, update = function(self)
        if self.world.input:pressed("go") then self:after(0.3, function() print("first") end) end
      end }]]
    box:write("a.lua", script)
    box:game({ { Script = { path = "a.lua" } } }, { title = "Spec", input = { go = { "space" } } })
    local result = box:drive(
      "run . --shipped",
      "sed -i s/first/second/ a.lua; xdotool key F5 F2 F3 space; await first; xdotool key Escape"
    )
    assert.same({ 0, "drawn\nfirst\n" }, { result.status, box:read("log") })
  end)

  it("shows each edit and fault, resumes or restarts after an error, and stops a stuck loop", function()
    local box = Sandbox.new()
    finally(function() box:remove() end)
    local function script(word, body)
      box:write(
        word .. ".txt",
        ([[
        local A = { props = { ticks = 0 } }
        function A:update() %s
          self.ticks = self.ticks + 1
          if self.said ~= "%s" and self.ticks > 2 then io.stderr:write("%s ", self.said or "", "\n") self.said = "%s" end
        end
        return A]]):format(body or "", word, word, word)
      )
    end
    for word, body in pairs {
      drawn = "",
      second = "",
      broken = "if",
      fails = "error('oops')",
      third = "",
      fourth = "",
    } do
      script(word, body)
    end
    script("fifth", "assert(self.said ~= 'fourth', 'stale')")
    script("stuck", "while true do end")
    box:write("a.lua", box:read("drawn.txt"))
    tiled.image(box.folder .. "/a.png", 40, 40, function() return 0x0000ff end)
    tiled.image(box.folder .. "/green.png", 40, 40, function() return 0x00ff00 end)
    local entity =
      { Transform = { x = 60, y = 100 }, Renderable2D = { image = "a.png" }, Script = { path = "a.lua" } }
    box:game({ entity }, { title = "Spec", window = { width = 480, height = 270, background = "#000000" } })
    local result = box:drive(
      "run .",
      [[
      sees() { until import -window $window -crop 1x1+$1+$2 -depth 8 txt:- | grep -q $3; do kill -0 $game; done; }
      sees 60 100 0000FF
      cp green.png a.png; sees 60 100 00FF00
      sed -i 's/"x":60/"x":300/' scene.json; sees 300 100 00FF00
      cp second.txt a.lua; await "second drawn"
      cp broken.txt a.lua; await "a.lua:3:"; sees 2 220 C8384C
      cp fails.txt a.lua; await "a.lua:2: oops"; sees 2 2 C8384C
      cp third.txt a.lua; await "third second"; sees 2 2 000000
      cp stuck.txt a.lua; sees 2 220 C8384C
      xdotool key Escape; await "a.lua:2: stopped after [0-9][.]"; sees 2 2 C8384C
      cp fourth.txt a.lua; await "fourth third"
      cp fifth.txt a.lua; await "a.lua:2: stale"; xdotool key F5; await "^fifth $"
      sed -i 's/#000000/#102030/; s/Spec/Renamed/' game.json; sees 2 2 102030; xdotool search --name '^Renamed$'
      xdotool key Escape]]
    )
    assert.equal(0, result.status, result.stdout)
  end)
end)

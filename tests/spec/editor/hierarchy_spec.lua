local Desk = require "tests.spec.support.desk"
local Workbench = require "tests.spec.support.workbench"

after_each(Workbench.closeAll)

describe("the hierarchy in play", function()
  it("lists and finds all that play has made, by id, tag or trait", function()
    local bench = Workbench.open():steps(1):run("console.run", {
      code = [[world:spawn { tags = { "foe" } }
        world:spawn { id = "shot", children = { { id = "spark", Particles2D = {} } } }
        for i = 1, 600 do world:spawn { id = "dust" .. i, tags = { i == 600 and "last" or "dust" } } end]],
    })
    local desk = Desk.new(bench, finally)
    assert.same({ true, true, true }, { desk:has("shot"), desk:has("spark"), desk:has("#4 (foe)") })
    assert.same({ "dust600" }, desk:fill("search", "last"):click("dust600").bench:selected())
    assert.is_false(desk:has("shot"))
    desk:click("search"):keys("left ctrl+a"):type("particles"):keys("return")
    assert.same({ true, false }, { desk:has("spark"), desk:has("ball") })
    bench:run("console.run", { code = 'world:find("ball"):add("Particles2D") world:find("shot"):destroy()' })
    assert.same({ false, true }, { desk:settle():has("spark"), desk:has("ball") })
  end)

  it("is matched by the choices for a field that names an entity", function()
    local bench = Workbench.with('{ "id": "eye", "Camera2D": {} }'):select("eye"):steps(1)
    local desk = Desk.new(bench:run("console.run", { code = 'world:spawn { id = "shot" }' }), finally)
    desk:click("Camera2D.target"):type("sho"):keys("return")
    assert.equal("shot", bench:find("eye").Camera2D.target)
  end)

  it("scrolls to one that is selected", function()
    local bench = Workbench.open():steps(1)
    bench:run("console.run", { code = 'for i = 1, 600 do world:spawn { id = "dust" .. i } end' })
    local desk = Desk.new(bench, finally)
    assert.is_false(desk:has("dust550"))
    bench:select("dust550")
    assert.is_true(desk:settle():has("dust550"))
  end)
end)

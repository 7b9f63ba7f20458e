local color = require "tumble.ffi.color"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

describe("a colour", function()
  after_each(scratch.clean)

  it("reads the same in a field as in draw(g), in each form", function()
    local look = tumble.world():spawn({ Renderable2D = {} }).Renderable2D
    for form, hex in pairs {
      DarkOrange = "#ff8c00",
      transparent = "#00000000",
      ["#F80"] = "#ff8800",
      ["#f80c"] = "#ff8800cc",
      ["#12345678"] = "#12345678",
      [0xff8800] = "#ff8800",
      [{ 1, 0.5, 0 }] = "#ff8000",
      [{ 1.1, -0.1, 0, 0.2 }] = "#ff000033",
    } do
      look.color = form
      assert.same({ hex, hex }, { look.color, color.toHex(form) })
    end
  end)

  it("is refused by both in any other", function()
    local look = tumble.world():spawn({ Renderable2D = {} }).Renderable2D
    local function refuse(form, message)
      scratch.fails(function() look.color = form end, message)
      assert.is_false(color.isValid(form))
    end
    for _, form in ipairs {
      "#12",
      "#12345",
      "#1234567",
      "#ggg",
      "#",
      "ff8800",
      0.5,
      -1,
      0x1000000,
      true,
      { r = 1 },
    } do
      refuse(form, "must be a colour")
    end
    for _, form in ipairs { { 255, 128, 0 }, { 1, 1 }, { 1, 1, 1, 1, 1 }, { 1, "1", 1 }, { 0 / 0, 0, 0 } } do
      refuse(form, "each from 0 to 1")
    end
    refuse("ornage", 'did you mean "orange"?')
  end)

  it("has the names of CSS, as ImageMagick knows them", function()
    local listing = assert(io.popen("convert -list color"))
    local matched = 0
    for name, red, green, blue in listing:read("*a"):gmatch("\n(%a+) +srgb%((%d+),(%d+),(%d+)%) +SVG") do
      if color.isValid(name) and name ~= "transparent" and not name:find("^[Gg]r[ae]y$") then
        assert.same(
          { name, tonumber(red), tonumber(green), tonumber(blue), 255 },
          { name, color.bytes(name) }
        )
        matched = matched + 1
      end
    end
    listing:close()
    assert.is_true(matched > 135)
  end)
end)

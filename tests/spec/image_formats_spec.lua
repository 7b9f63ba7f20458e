-- Every form of PNG and JPEG, against the colours that its bytes stand for or against ImageMagick.
local Sandbox = require "tests.spec.support.sandbox"
local Studio = require "tests.spec.support.studio"
local ffi = require "ffi"
local tumble = require "tumble"
local C = require("tumble.ffi.library").C

ffi.cdef [[
  unsigned long crc32(unsigned long crc, const char *bytes, unsigned size);
  int compress(char *packed, unsigned long *room, const char *bytes, unsigned long size);
]]
local zlib = ffi.load("libz.so.1")

local function word(number) return ffi.string(ffi.new("uint32_t[1]", number), 4):reverse() end

local function chunk(type, data)
  return word(#data) .. type .. data .. word(zlib.crc32(0, type .. data, #data + 4))
end

-- One row of three pixels.
local function png(colorType, depth, row, transparency, palette)
  local packed, room = ffi.new("char[100]"), ffi.new("unsigned long[1]", 100)
  assert(zlib.compress(packed, room, "\0" .. row, #row + 1) == 0)
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", word(3) .. word(1) .. string.char(depth, colorType, 0, 0, 0))
    .. (palette and chunk("PLTE", palette) or "")
    .. (transparency and chunk("tRNS", transparency) or "")
    .. chunk("IDAT", ffi.string(packed, room[0]))
    .. chunk("IEND", "")
end

local CLEAR, WHITE, GREY, RED, GREEN = "#0000ff", "#ffffff", "#555555", "#ff0000", "#00ff00"
local PALETTE = "\9\9\9\255\0\0\0\255\0"

-- Each is drawn over blue.
local PNGS = {
  { "grey 1", png(0, 1, "\160"), WHITE, "#000000", WHITE },
  { "grey 1, keyed", png(0, 1, "\160", "\0\0"), WHITE, CLEAR, WHITE },
  { "grey 2, keyed", png(0, 2, "\216", "\0\2"), WHITE, GREY, CLEAR },
  { "grey 4, keyed", png(0, 4, "\245\112", "\0\7"), WHITE, GREY, CLEAR },
  { "grey 8, keyed", png(0, 8, "\255\85\0", "\0\0"), WHITE, GREY, CLEAR },
  { "grey 16, keyed", png(0, 16, "\255\255\85\85\85\86", "\85\86"), WHITE, GREY, CLEAR },
  { "RGB 8, keyed", png(2, 8, PALETTE, "\0\9\0\9\0\9"), CLEAR, RED, GREEN },
  { "RGB 16, keyed", png(2, 16, PALETTE:gsub(".", "%0%0"), ("\9"):rep(6)), CLEAR, RED, GREEN },
  { "palette 1", png(3, 1, "\64", nil, PALETTE:sub(4)), RED, GREEN, RED },
  { "palette 2, clear", png(3, 2, "\24", "\0", PALETTE), CLEAR, RED, GREEN },
  { "palette 4, clear", png(3, 4, "\1\32", "\0\51", PALETTE), CLEAR, "#3300cc", GREEN },
  { "palette 8", png(3, 8, "\2\1\0", nil, PALETTE), GREEN, RED, "#090909" },
  { "grey and alpha 8", png(4, 8, "\85\255\255\51\9\0"), GREY, "#3333ff", CLEAR },
  { "grey and alpha 16", png(4, 16, (("\85\255\255\51\9\0"):gsub(".", "%0%0"))), GREY, "#3333ff", CLEAR },
  { "RGBA 8", png(6, 8, "\255\0\0\255\255\0\0\51\9\9\9\0"), RED, "#3300cc", CLEAR },
  { "RGBA 16", png(6, 16, (("\255\0\0\255\255\0\0\51\9\9\9\0"):gsub(".", "%0%0"))), RED, "#3300cc", CLEAR },
}

-- ImageMagick's options and the file's ending.
local FORMS = {
  { "-interlace PNG", "png" },
  { "", "jpg" },
  { "-interlace JPEG", "jpg" },
  { "-sampling-factor 4:2:0", "jpg" },
  { "-colorspace Gray", "jpg" },
  { "-colorspace CMYK", "jpg" },
}

local function segment(data) return "\255\225" .. word(#data + 2):sub(3) .. data end

-- As cameras write it: in either byte order, and perhaps after other data.
local function withOrientation(jpeg, orientation)
  local tiff = orientation % 2 == 0 and "MM\0*\0\0\0\8\0\1\1\18\0\3\0\0\0\1\0?\0\0\0\0\0\0"
    or "II*\0\8\0\0\0\1\0\18\1\3\0\1\0\0\0?\0\0\0\0\0\0\0"
  local other = orientation > 6 and segment("http://ns.adobe.com/xap/1.0/\0<x/>") or ""
  local exif = segment("Exif\0\0" .. tiff:gsub("%?", string.char(orientation)))
  local header = orientation > 3 and 20 or 2
  return jpeg:sub(1, header) .. other .. exif .. jpeg:sub(header + 1)
end

local function writeFiles(box)
  for i, case in ipairs(PNGS) do
    box:write(("row%d.png"):format(i), case[2])
  end
  Studio.paint(box, "small.png", { "rg", "bw" })
  local commands =
    { "convert small.png -scale 32x16! -alpha off flag.png; convert flag.png -quality 100 flag.jpg" }
  assert(box:shell(commands[1]).status == 0)
  for i, form in ipairs(FORMS) do
    commands[i] = ("convert flag.png -quality 100 %s %s:form%d"):format(form[1], form[2], i)
  end
  assert(box:shell(table.concat(commands, " && ")).status == 0)
  for i = 1, 8 do
    box:write("form" .. #FORMS + i, withOrientation(box:read("flag.jpg"), i))
  end
end

describe("an image", function()
  local studio = Studio.new(writeFiles)
  teardown(function() studio:remove() end)

  local rows = studio:shot(function(_, show)
    show({ halfW = 80, halfH = 60, color = "#0000ff", order = -1 }, 80, 60)
    for i = 1, 16 do
      show({ image = ("row%d.png"):format(i), width = 12, filter = "pixel" }, 6, 4 * i + 2)
    end
  end)
  for i, case in ipairs(PNGS) do
    it("in PNG has its colours: " .. case[1], function()
      local picture, y = rows(), 4 * i + 2
      assert.same({ unpack(case, 3) }, { picture:color(2, y), picture:color(6, y), picture:color(10, y) })
    end)
  end

  local forms = studio:shot(function(_, show)
    for i = 0, 13 do
      show({ image = "form" .. i + 1, pivotX = 0, pivotY = 0 }, i % 5 * 32, math.floor(i / 5) * 32)
    end
  end)
  for i = 1, #FORMS + 8 do
    local name = FORMS[i] and table.concat(FORMS[i], " ") or "EXIF orientation " .. i - #FORMS
    it("looks as in a viewer, and has that size headless: " .. name, function()
      local picture, box = forms(), studio.box
      box:shell(("convert form%d -auto-orient -colorspace sRGB seen.png"):format(i))
      local seen, world = box:picture("seen.png"), tumble.world { root = box.folder }
      local image = C.tb_world_image(world._handle, "form" .. i)
      assert.same({ seen.width, seen.height }, { image.width, image.height })
      assert.equal(i > #FORMS + 4 and 16 or 32, image.width)
      for quarter = 0, 3 do
        local x, y = seen.width * (quarter % 2 + 0.5) / 2, seen.height * (quarter < 2 and 0.25 or 0.75)
        local drawn = { picture:rgb((i - 1) % 5 * 32 + x, math.floor((i - 1) / 5) * 32 + y) }
        for channel, level in ipairs { seen:rgb(x, y) } do
          assert.near(level, drawn[channel], 4)
        end
      end
    end)
  end

  it("that cannot be read has the cause named", function()
    local box = Sandbox.new()
    box:shell("convert -size 8x8 xc:red a.jpg; convert a.jpg gif:gif.png")
    local jpeg = box:read("a.jpg")
    box:write("empty.png", "")
    box:write("deep.jpg", (jpeg:gsub("(\255\192..)\8", "%1\12", 1)))
    box:write("coded.jpg", (jpeg:gsub("\255\192", "\255\201", 1)))
    box:write("cut.jpg", jpeg:sub(1, 60))
    local world = tumble.world { root = box.folder }
    for name, cause in pairs {
      ["gif.png"] = "is not a PNG or JPEG",
      ["empty.png"] = "is empty",
      ["deep.jpg"] = "12-bit",
      ["coded.jpg"] = "arithmetic",
      ["cut.jpg"] = "is cut short",
    } do
      C.tb_world_image(world._handle, name)
      assert.matches(cause, world:_nextWarning(), 1, true)
    end
  end)
end)

-- Tests of a pixel's colour that allow for lighting and smooth edges.
local hues = {}

function hues.reddish(r, g, b) return r > 127 and r > 2 * g and r > 2 * b end
function hues.greenish(r, g, b) return g > 60 and g > 2 * r and g > 2 * b end
function hues.bluish(r, g, b) return b > 60 and b > 2 * r and b > 2 * g end

return hues

// The ranges of fields, for the code that works out their values too.
#pragma once

// These bounds keep every product that the solvers form finite, in single precision too.
#define TB_MAX_POSITION 1e9
#define TB_MAX_SPEED 1e7
#define TB_MAX_ANGLE 1e15
#define TB_MAX_SIZE 1e7
#define TB_MAX_SCALE 1e6
#define TB_MAX_PUSH 1e18

#define TB_MAX_KEY_TIME 1e6 // seconds

#define TB_MAX_PIXELS 1e6
#define TB_MAX_FRAMES 65536
#define TB_MIN_FPS 1e-3
#define TB_MAX_FPS 1e3
#define TB_MAX_TIMES 65535
#define TB_MAX_CLIP_TIME 1e13 // seconds; no clip within the limits above is longer
#define TB_MAX_TURNS 1e15

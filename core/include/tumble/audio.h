// The player's sound. Include tumble/player.h for this.
#pragma once

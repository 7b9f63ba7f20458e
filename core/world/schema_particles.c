// The fields of particle emitters.
#include "tumble/particles.h"
#include "world/schema_rows.h"

// clang-format off
#define TRAIT TbParticles
const TbField tb_particles_fields[] = {
  FIELD(NUMBER, "rate", rate, "Particles a second.", RANGE(0, 1e6, "1/s")),
  END,
};
// clang-format on

#include "providers/chipmunk/backend.h"
#include "providers/registry.h"

static TbBackend *create(void) {
  Chipmunk *chipmunk = tb_alloc(sizeof *chipmunk);
  tb_chipmunk_find_classes(chipmunk);
  return (TbBackend *)chipmunk;
}

static void destroy(TbBackend *backend) {
  Chipmunk *chipmunk = (Chipmunk *)backend;
  tb_array_free(&chipmunk->bodies);
  tb_array_free(&chipmunk->arbiters);
  free(chipmunk);
}

const TbProvider tb_chipmunk_provider = {
    .name = "Chipmunk2D",
    .dimensions = 2,
    .capabilities = TB_CAN_BOX | TB_CAN_BALL | TB_CAN_RAYCAST | TB_CAN_WIDE_SOLVER | TB_CAN_LIBRARY_SOLVER |
                    TB_CAN_CONVEYORS | TB_CAN_CAPSULE | TB_CAN_CONVEX | TB_CAN_JOINTS | TB_CAN_CCD,
    .create = create,
    .destroy = destroy,
    .weigh = tb_chipmunk_weigh,
    .collide = tb_chipmunk_collide,
    .raycast = tb_chipmunk_raycast,
    .solve = tb_chipmunk_solve,
};

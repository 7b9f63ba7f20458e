#include "providers/chipmunk/backend.h"
#include "providers/registry.h"

static TbBackend *create(void) { return tb_alloc(sizeof(Chipmunk)); }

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
                    TB_CAN_CONVEYORS,
    .create = create,
    .destroy = destroy,
    .create_shape = tb_chipmunk_create_shape,
    .destroy_shape = tb_chipmunk_destroy_shape,
    .weigh = tb_chipmunk_weigh,
    .collide = tb_chipmunk_collide,
    .raycast = tb_chipmunk_raycast,
    .solve = tb_chipmunk_solve,
};

#include "providers/ode/backend.h"
#include "providers/registry.h"

// ODE counts its initialisations, and closes for good at the last.
static TbBackend *create(void) {
  dInitODE2(0);
  dAllocateODEDataForThread(dAllocateMaskAll);
  Ode *ode = tb_alloc(sizeof *ode);
  ode->ray = dCreateRay(NULL, 1);
  return (TbBackend *)ode;
}

static void destroy(TbBackend *backend) {
  Ode *ode = (Ode *)backend;
  if (ode->world) {
    dJointGroupDestroy(ode->joints);
    dWorldDestroy(ode->world);
  }
  dGeomDestroy(ode->ray);
  tb_array_free(&ode->bodies);
  tb_array_free(&ode->feedback);
  free(ode);
  dCloseODE();
}

const TbProvider tb_ode_provider = {
    .name = "ODE",
    .dimensions = 3,
    .capabilities = TB_CAN_BOX | TB_CAN_BALL | TB_CAN_RAYCAST | TB_CAN_WIDE_SOLVER | TB_CAN_LIBRARY_SOLVER |
                    TB_CAN_AXIS_LOCKS | TB_CAN_CONVEYORS,
    .create = create,
    .destroy = destroy,
    .create_shape = tb_ode_create_shape,
    .destroy_shape = tb_ode_destroy_shape,
    .weigh = tb_ode_weigh,
    .collide = tb_ode_collide,
    .raycast = tb_ode_raycast,
    .solve = tb_ode_solve,
};

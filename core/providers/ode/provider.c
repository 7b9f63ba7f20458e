#include "providers/ode/backend.h"
#include "providers/registry.h"

// ODE counts its initialisations, and closes for good at the last.
static TbBackend *create(void) {
  dInitODE2(0);
  dAllocateODEDataForThread(dAllocateMaskAll);
  Ode *ode = tb_alloc(sizeof *ode);
  ode->ray = dCreateRay(NULL, 1);
  ode->box = dCreateBox(NULL, 1, 1, 1);
  ode->cylinder = dCreateCylinder(NULL, 1, 1);
  for (int i = 0; i < 2; i++) {
    ode->balls[i] = dCreateSphere(NULL, 1);
    ode->capsules[i] = dCreateCapsule(NULL, 1, 1);
  }
  return (TbBackend *)ode;
}

static void destroy(TbBackend *backend) {
  Ode *ode = (Ode *)backend;
  dGeomDestroy(ode->ray);
  dGeomDestroy(ode->box);
  dGeomDestroy(ode->cylinder);
  for (int i = 0; i < 2; i++) {
    dGeomDestroy(ode->balls[i]);
    dGeomDestroy(ode->capsules[i]);
  }
  free(ode);
  dCloseODE();
}

const TbProvider tb_ode_provider = {
    .name = "ODE",
    .dimensions = 3,
    .capabilities = TB_CAN_BOX | TB_CAN_BALL | TB_CAN_RAYCAST | TB_CAN_AXIS_LOCKS | TB_CAN_CONVEYORS |
                    TB_CAN_CAPSULE | TB_CAN_CONVEX | TB_CAN_CYLINDER | TB_CAN_CONE | TB_CAN_JOINTS |
                    TB_CAN_CCD,
    .collision = {.create = create,
                  .destroy = destroy,
                  .compute_mass = tb_ode_compute_mass,
                  .collide = tb_ode_collide,
                  .raycast = tb_ode_raycast},
    .solver = &tb_ode_solver,
};

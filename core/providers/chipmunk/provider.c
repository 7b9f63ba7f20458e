#include "providers/chipmunk/backend.h"
#include "providers/registry.h"

#include <stdarg.h>
#include <stdio.h>

// Takes the place of Chipmunk's own. Debian's debug build warns whenever a search takes many iterations,
// which happens when edges are parallel and does no harm.
TB_API void cpMessage(const char *condition, const char *file, int line, int isError, int isHardError,
                      const char *message, ...) {
  (void)isHardError;
  if (!isError) return;
  va_list arguments;
  va_start(arguments, message);
  fprintf(stderr, "tumble: a bug in Tumble broke Chipmunk's rule `%s` at %s:%d: ", condition, file, line);
  vfprintf(stderr, message, arguments);
  fputc('\n', stderr);
  va_end(arguments);
}

static TbBackend *create(void) {
  Chipmunk *chipmunk = tb_alloc(sizeof *chipmunk);
  tb_chipmunk_find_classes(chipmunk);
  return (TbBackend *)chipmunk;
}

static void destroy(TbBackend *backend) { free(backend); }

const TbProvider tb_chipmunk_provider = {
    .name = "Chipmunk2D",
    .dimensions = 2,
    .capabilities = TB_CAN_BOX | TB_CAN_BALL | TB_CAN_RAYCAST | TB_CAN_CONVEYORS | TB_CAN_CAPSULE |
                    TB_CAN_CONVEX | TB_CAN_JOINTS | TB_CAN_CCD,
    .collision = {.create = create,
                  .destroy = destroy,
                  .compute_mass = tb_chipmunk_compute_mass,
                  .collide = tb_chipmunk_collide,
                  .raycast = tb_chipmunk_raycast},
    .solver = &tb_chipmunk_solver,
};

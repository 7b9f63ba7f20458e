// Drops a ball on a floor with the C library alone:
//   cc embed.c $(pkg-config --cflags --libs tumble) -o embed
#include <tumble/tumble.h>

#include <stdio.h>

static TbEntity spawn(TbWorld *world, const char *json) {
  TbValue *definition = tb_value_parse(json);
  TbEntity entity = tb_scene_spawn(world, definition, TB_NO_ENTITY);
  tb_value_free(definition);
  if (entity == TB_NO_ENTITY) fprintf(stderr, "%s\n", tb_world_error(world));
  return entity;
}

static void run_tick(TbWorld *world, int tick) {
  tb_world_begin_tick(world);
  const TbEventList *events = tb_physics_step(world, 1);
  for (int i = 0; i < events->count; i++) {
    if (events->items[i].type == TB_COLLISION_ENTER)
      printf("tick %d: a hit at %.0f units/s\n", tick, events->items[i].speed);
  }
  tb_physics_catch_up(world);
  tb_world_end_tick(world);
}

int main(void) {
  TbWorld *world = tb_world_create();
  TbEntity floor = spawn(world, "{\"Transform\": {\"y\": 300}, \"Collider2D\": {\"halfW\": 400}}");
  TbEntity ball = spawn(world, "{\"RigidBody2D\": {}, \"Collider2D\": {\"shape\": \"circle\"}}");
  if (floor && ball) {
    for (int tick = 1; tick <= 120; tick++) run_tick(world, tick);
    const TbTransform *transform = tb_entity_trait(world, ball, TB_TRANSFORM);
    printf("the ball rests at y = %.0f\n", transform->position.y);
  }
  tb_world_destroy(world);
  return floor && ball ? 0 : 1;
}

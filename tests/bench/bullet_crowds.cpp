// The ragdolls and bullets of crowds.lua and love/layout.lua in Bullet, at its default solver settings.
// Usage: PROGRAM ragdolls|bullets COUNT
#include "scenes.h"
#include <btBulletDynamicsCommon.h>
#include <vector>

static btDiscreteDynamicsWorld *world;
static std::vector<btRigidBody *> bodies;

// Bullet multiplies the frictions and restitutions of a pair.
static btRigidBody *add_body(btCollisionShape *shape, btScalar mass, const btVector3 &place, bool bounces) {
  btVector3 inertia(0, 0, 0);
  if (mass > 0) shape->calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
  info.m_startWorldTransform.setOrigin(place);
  info.m_friction = bounces ? 0 : sqrt(.5);
  info.m_restitution = bounces;
  auto *body = new btRigidBody(info);
  if (mass > 0) {
    body->setActivationState(DISABLE_DEACTIVATION);
    bodies.push_back(body);
  }
  world->addRigidBody(body);
  return body;
}

struct Part {
  double x, y, half_w, half_h;
  int parent;
  double joint_y, limit;
  bool is_hinge;
};

static std::vector<Part> ragdoll_parts() {
  std::vector<Part> parts = {{0, 1, .14, .15, -1, 0, 0, false},
                             {0, 1.35, .15, .2, 0, 1.15, .5, false},
                             {0, 1.68, .1, .12, 1, 1.55, .6, false}};
  for (int side = -1; side <= 1; side += 2) {
    for (Part top : {Part{.23, 0, .05, .15, 1, 1.5, 0, false}, Part{.09, 0, .07, .21, 0, .85, 0, false}}) {
      for (int lower = 0; lower < 2; lower++) {
        double joint_y = top.joint_y - 2 * lower * top.half_h;
        parts.push_back({side * top.x, joint_y - top.half_h, top.half_w, top.half_h,
                         lower ? (int)parts.size() - 1 : top.parent, joint_y, lower ? 2 : 1.2, lower == 1});
      }
    }
  }
  return parts;
}

static void join(btRigidBody &a, btRigidBody &b, const Part &parent, const Part &part) {
  // A hinge turns about its frame's Z, and a cone opens about its X.
  btQuaternion turn(btVector3(0, 0, 1), part.is_hinge ? 0 : M_PI / 2);
  btTransform on_a(turn, btVector3(part.x - parent.x, part.joint_y - parent.y, 0));
  btTransform on_b(turn, btVector3(0, part.joint_y - part.y, 0));
  if (part.is_hinge) {
    auto *hinge = new btHingeConstraint(a, b, on_a, on_b);
    hinge->setLimit(0, part.limit);
    world->addConstraint(hinge, true);
  } else {
    auto *cone = new btConeTwistConstraint(a, b, on_a, on_b);
    cone->setLimit(part.limit, part.limit, M_PI);
    world->addConstraint(cone, true);
  }
}

static void add_ragdoll(int number) {
  static const std::vector<Part> parts = ragdoll_parts();
  size_t first = bodies.size();
  for (const Part &part : parts) {
    double radius = part.half_w, height = 2 * (part.half_h - radius);
    btVector3 place(number / 5 * 8 + part.x, .5 + number % 5 * 2 + part.y, 0);
    btRigidBody *body = add_body(new btCapsuleShape(radius, height),
                                 M_PI * radius * radius * (height + radius * 4 / 3), place, false);
    body->setLinearVelocity(btVector3(1, 0, .5) * sin(number + 1));
    if (part.parent >= 0) join(*bodies[first + part.parent], *body, parts[part.parent], part);
  }
}

static btVector3 room_of(int number) { return btVector3(number / 10 % 32 * 12, number / 320 * 12, 0); }

static void add_bullet(int number) {
  const double radius = .05;
  for (int wall = 0; number % 10 == 0 && wall < 6; wall++) {
    btVector3 half(5.05, 5.05, 5.05), place = room_of(number);
    half[wall / 2] = .05;
    place[wall / 2] += wall % 2 ? 5 : -5;
    add_body(new btBoxShape(half), 0, place, true);
  }
  btVector3 place = room_of(number) + btVector3((number % 10 - 4.5) * .8, 4 * sin(number), 0);
  btRigidBody *body = add_body(new btSphereShape(radius), M_PI * 4 / 3 * pow(radius, 3), place, true);
  body->setLinearVelocity(btVector3(80 * cos(number), 80 * sin(number), 60));
  body->setCcdMotionThreshold(radius);
  body->setCcdSweptSphereRadius(radius / 2);
}

int main(int, char **argv) {
  const int steps = 600, count = atoi(argv[2]);
  bool ragdolls = !strcmp(argv[1], "ragdolls");
  auto *config = new btDefaultCollisionConfiguration;
  world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(config), new btDbvtBroadphase,
                                      new btSequentialImpulseConstraintSolver, config);
  world->setGravity(btVector3(0, ragdolls ? -10 : 0, 0));
  world->setForceUpdateAllAabbs(false);
  if (ragdolls) add_body(new btBoxShape(btVector3(2 * count, 1, 20)), 0, btVector3(0, -1, 0), false);
  for (int i = 0; i < count; i++) (ragdolls ? add_ragdoll : add_bullet)(i);

  world->stepSimulation(DT, 0);
  double start = cpu_ms();
  for (int step = 0; step < steps; step++) world->stepSimulation(DT, 0);
  double ms = cpu_ms() - start, sum = 0;
  for (size_t i = 0; i < bodies.size(); i++) {
    btVector3 place = bodies[i]->getCenterOfMassPosition(), away = (place - room_of((int)i)).absolute();
    sum += ragdolls ? place.y() : away[away.maxAxis()] < 5;
  }
  printf("%s %.3f %.4f\n", argv[1], ms / steps, sum / (double)bodies.size());
}

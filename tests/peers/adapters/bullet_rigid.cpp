/* Boxes have Bullet's own box-box detector, and the walls are boxes so as to use it too. */
extern "C" {
#include "peers/adapters.h"
}

#include <btBulletDynamicsCommon.h>

#include <deque>

struct bullet_pile {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> bodies;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    bullet_pile_plan plan;
};

static btVector3 to_bullet(const float a[3]) {
    return {a[0], a[1], a[2]};
}

/* Bullet multiplies the two bodies' frictions. */
static void add_box(bullet_pile *pile, const btVector3 &half_size, const btTransform &place,
                    float mass) {
    btBoxShape *shape = &pile->shapes.emplace_back(half_size);
    btVector3 inertia;
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = place;
    info.m_friction = btSqrt(pile->plan.friction);
    btRigidBody *body = &pile->bodies.emplace_back(info);
    body->setFlags(0); /* a cube has no gyroscopic torque */
    pile->world.addRigidBody(body);
}

bullet_pile *bullet_pile_create(const bullet_pile_plan *plan) {
    auto *pile = new bullet_pile;
    pile->plan = *plan;
    pile->world.setGravity(btVector3(0, 0, -plan->gravity));
    pile->world.setForceUpdateAllAabbs(false);
    btContactSolverInfo &solver = pile->world.getSolverInfo();
    solver.m_numIterations = plan->iterations;
    solver.m_splitImpulse = false;
    solver.m_erp2 = plan->correction;
    gDeactivationTime = 0.5F; /* as ours */
    for (size_t i = 0; i < plan->count; i++) {
        const auto &axis = plan->cubes[i].axis;
        const btMatrix3x3 rows(to_bullet(axis[0]), to_bullet(axis[1]), to_bullet(axis[2]));
        add_box(pile, btVector3(1, 1, 1) * (plan->side / 2),
                btTransform(rows.transpose(), to_bullet(plan->cubes[i].place)), plan->mass);
    }
    const btVector3 half = to_bullet(plan->room) / 2;
    for (int wall = 0; wall < 6; wall++) {
        btVector3 center = half;
        center[wall / 2] *= wall % 2 ? 3 : -1;
        add_box(pile, half, btTransform(btQuaternion::getIdentity(), center), 0);
    }
    return pile;
}

void bullet_pile_step(void *state) {
    auto *pile = static_cast<bullet_pile *>(state);
    for (int i = 0; i < pile->plan.substeps; i++)
        pile->world.stepSimulation(pile->plan.dt / static_cast<float>(pile->plan.substeps), 0);
}

void bullet_pile_read(const bullet_pile *pile) {
    for (size_t i = 0; i < pile->plan.count; i++) {
        const btTransform &from = pile->bodies[i].getWorldTransform();
        bullet_cube &to = pile->plan.cubes[i];
        for (int k = 0; k < 3; k++) {
            to.place[k] = from.getOrigin()[k];
            for (int axis = 0; axis < 3; axis++)
                to.axis[axis][k] = from.getBasis()[k][axis];
        }
    }
}

void bullet_pile_destroy(bullet_pile *pile) {
    delete pile;
}

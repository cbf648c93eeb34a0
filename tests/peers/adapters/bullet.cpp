/* A soft body on its own, so that no time goes to a world's search for collisions. */
extern "C" {
#include "peers/adapters.h"
}

#include <BulletSoftBody/btSoftBody.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>

#include <string>
#include <vector>

struct bullet_cloth {
    btSoftBodyWorldInfo world;
    btSoftBody *body;
    float dt;
    int substeps;
};

bullet_cloth *bullet_create(const bullet_plan *plan) {
    auto *cloth = new bullet_cloth{{}, nullptr, plan->dt, plan->substeps};
    cloth->world.m_gravity = btVector3(0, 0, -plan->gravity);
    std::vector<btVector3> places;
    std::vector<btScalar> masses;
    for (int i = 0; i < plan->mass_count; i++) {
        const bullet_mass &mass = plan->masses[i];
        places.emplace_back(mass.place[0], mass.place[1], mass.place[2]);
        masses.push_back(mass.fixed ? 0 : mass.mass);
    }
    cloth->body = new btSoftBody(&cloth->world, plan->mass_count, places.data(), masses.data());
    btSoftBody::Material *material = nullptr;
    for (int i = 0; i < plan->link_count; i++) {
        const bullet_link &link = plan->links[i];
        if (!material || material->m_kLST != link.correction) {
            material = cloth->body->appendMaterial();
            material->m_kLST = link.correction;
        }
        cloth->body->appendLink(link.a, link.b, material);
    }
    cloth->body->m_cfg.piterations = plan->iterations;
    btSoftBodyHelpers::ReoptimizeLinkOrder(cloth->body);
    cloth->body->updateConstants();
    for (int i = 0; i < plan->mass_count; i++)
        cloth->body->m_nodes[i].m_q = cloth->body->m_nodes[i].m_x;
    return cloth;
}

/* The body's own predictMotion and solveConstraints also keep a tree of nodes, bounds and contacts
 * up to date for collisions, which our side has switched off. So only its link solver is called. */
void bullet_step(void *state) {
    const auto *cloth = static_cast<bullet_cloth *>(state);
    btSoftBody *body = cloth->body;
    const btScalar dt = cloth->dt / static_cast<float>(cloth->substeps);
    const btVector3 gain = cloth->world.m_gravity * dt;
    for (int substep = 0; substep < cloth->substeps; substep++) {
        for (int i = 0; i < body->m_nodes.size(); i++) {
            btSoftBody::Node &node = body->m_nodes[i];
            if (node.m_im == 0)
                continue;
            const btVector3 velocity = (node.m_x - node.m_q) * (1 / dt) + gain;
            node.m_q = node.m_x;
            node.m_x += velocity * dt;
        }
        for (int iteration = 0; iteration < body->m_cfg.piterations; iteration++)
            btSoftBody::PSolve_Links(body, 1, 0);
    }
}

void bullet_read(const bullet_cloth *cloth, int mass, float place[3]) {
    for (int axis = 0; axis < 3; axis++)
        place[axis] = cloth->body->m_nodes[mass].m_x[axis];
}

const char *bullet_version() {
    static const std::string version = std::to_string(btGetVersion()).insert(1, ".");
    return version.c_str();
}

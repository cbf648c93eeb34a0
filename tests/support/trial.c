#include "trial.h"

#include "check.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"

struct run *trial_start(struct trial trial) {
    static const char *path;
    struct error error;
    struct run_request request;
    require_done(run_request_parse(trial.name, 1, &request, &error), &error);
    require_done(param_assign_all(request.scene->params, &request.params,
                                  trial.settings ? trial.settings : "", &error),
                 &error);
    path = trial.load;
    request.input = (struct scene_input){.paths = &path, .count = path != NULL};
    struct pool *pool = pool_create(max_int(trial.threads, 1), &error);
    require_done(pool, &error);
    struct run *run = run_create(&request, pool, NULL, &error);
    require_done(run, &error);
    return run;
}

void trial_end(struct run *run) {
    struct pool *pool = run->context.pool;
    const struct scene *scene = run->scene;
    run_destroy(run);
    world_scene_close(scene);
    pool_destroy(pool);
}

void trial_steps(struct run *run, uint64_t count) {
    struct error error = {0};
    for (uint64_t i = 0; i < count; i++)
        require_done(run_step(run, &error) == STEP_DONE, &error);
}

void trial_until(struct run *run, double time) {
    while (!run_has_ended(run, (struct run_end){-1, time}))
        trial_steps(run, 1);
}

double trial_metric(struct run *run, const char *name) {
    struct error error;
    const int row = name_list_choose(NAME_LIST(run->scene->metrics, run->scene->metric_count), name,
                                     "metric", &error);
    require_done(row >= 0 && run_measure(run, &error), &error);
    require(scene_has_metric(run->scene, run->context.preset, (size_t)row));
    return run->readings.value[row];
}

void trial_set(struct run *run, const char *name, double value) {
    struct error error;
    const int row = param_find(run->scene->params, name, &error);
    require_done(row >= 0, &error);
    require(run->scene->params.rows[row].live);
    run_set_param(run, (size_t)row, value);
}

struct tool_event trial_tool_event(struct run *run, size_t tool, enum tool_phase phase, vec3 point,
                                   vec3 motion) {
    struct display_list list = {0};
    run_draw(run, &list);
    const float radius = vec3_length(list.framing.half_size);
    display_list_free(&list);
    return (struct tool_event){.tool = tool,
                               .phase = phase,
                               .ray = {{point.x, point.y - 3 * radius, point.z}, {0, 1, 0}},
                               .point = point,
                               .motion = motion,
                               .reach = radius / 25};
}

void trial_tool(struct run *run, const char *name, enum tool_phase phase, vec3 point, vec3 motion) {
    struct error error;
    const int tool = name_list_choose(NAME_LIST(run->scene->tools, run->scene->tool_count), name,
                                      "tool", &error);
    require_done(tool >= 0, &error);
    const struct tool_event event = trial_tool_event(run, (size_t)tool, phase, point, motion);
    run_use_tool(run, &event);
}

struct hasher {
    struct state_visitor visitor;
    uint64_t hash;
};

static void hash_field(struct state_visitor *visitor, struct state_field field) {
    uint64_t hash = ((struct hasher *)visitor)->hash;
    for (size_t i = 0; i < field.count * state_type_size(field.type); i++)
        hash = (hash ^ ((const uint8_t *)field.data)[i]) * 0x100000001b3U;
    ((struct hasher *)visitor)->hash = hash;
}

uint64_t trial_fingerprint(struct run *run) {
    struct hasher hasher = {{hash_field}, 0xcbf29ce484222325U};
    run->scene->visit(run->state, &hasher.visitor);
    return hasher.hash;
}

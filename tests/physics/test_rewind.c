/* Going back is exact in every scene, whatever the user did meanwhile. An argument keeps the runs
 * whose name holds it, with every preset. */
#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/sim/timeline.h"
#include "support/check.h"
#include "support/files.h"
#include "support/portrait.h"
#include "support/small.h"
#include "support/trial.h"

#include <glob.h>
#include <string.h>
#include <zlib.h>

enum { STEPS_A_TOOL = 6, LAST_STEPS = 4, MAX_STEPS = 96, MAX_FIELDS = 256, PLENTY = 1 << 30 };

static const char *only;

struct moment {
    struct state_visitor visitor;
    uint64_t fields[MAX_FIELDS], readings, picture;
    size_t field_count;
    const struct moment *expected;
    char changed[MESSAGE_SIZE]; /* the fields that are not as expected */
};

struct visit {
    const char *name;
    struct run *run;
    struct timeline timeline;
    struct observers observers;
    struct moment *past; /* each after its step's edits */
};

static void begin(struct visit *visit, const char *name, const char *settings, size_t budget) {
    struct error error;
    *visit = (struct visit){name, trial_start((struct trial){name, settings}),
                            timeline_make(budget, false),
                            .past = calloc(MAX_STEPS, sizeof *visit->past)};
    require(visit->past);
    observers_add(&visit->observers, &visit->timeline.observer);
    require_done(run_begin(visit->run, &visit->observers, &error), &error);
}

static void end(struct visit *visit) {
    timeline_free(&visit->timeline);
    trial_end(visit->run);
    free(visit->past);
}

static void hash_field(struct state_visitor *visitor, struct state_field field) {
    struct moment *moment = (struct moment *)visitor;
    const size_t index = moment->field_count++;
    require(index < MAX_FIELDS);
    moment->fields[index] = crc32_z(0, field.data, field.count * state_type_size(field.type));
    if (moment->expected && moment->expected->fields[index] != moment->fields[index])
        text_append(moment->changed, sizeof moment->changed, " %s", field.name);
}

static struct moment moment_of(struct run *run, const struct moment *expected) {
    struct error error;
    struct moment moment = {{hash_field}, .expected = expected};
    run->scene->visit(run->state, &moment.visitor);
    moment.picture = portrait_fingerprint(run, GLYPHS_HALF, 30, 10);
    require_done(run_measure(run, &error), &error);
    moment.readings = crc32_z(0, (const void *)run->readings.value,
                              run->scene->metric_count * sizeof *run->readings.value);
    return moment;
}

static void require_as_before(struct visit *visit, const char *how) {
    const uint64_t step = visit->run->context.step;
    const struct moment *then = &visit->past[step], now = moment_of(visit->run, then);
    if (*now.changed || now.readings != then->readings || now.picture != then->picture)
        fail_msg("%s, %s step %d, these differ:%s%s%s", visit->name, how, (int)step, now.changed,
                 now.readings != then->readings ? " stats" : "",
                 now.picture != then->picture ? " picture" : "");
}

/* The clock decides when a snapshot is due; here the test does. */
static void advance(struct visit *visit, bool takes_snapshot) {
    struct error error;
    visit->timeline.stepping_due = takes_snapshot ? -INFINITY : INFINITY;
    require_done(run_advance(visit->run, &visit->observers, &error) == STEP_DONE, &error);
}

static void live_a_step(struct visit *visit, bool takes_snapshot) {
    require(visit->run->context.step + 1 < MAX_STEPS);
    visit->past[visit->run->context.step] = moment_of(visit->run, NULL);
    advance(visit, takes_snapshot);
    visit->past[visit->run->context.step] = moment_of(visit->run, NULL);
}

static void use_tool(struct visit *visit, size_t tool, enum tool_phase phase, vec3 point,
                     vec3 motion) {
    struct error error;
    const struct edit edit = {EDIT_TOOL,
                              .tool = trial_tool_event(visit->run, tool, phase, point, motion)};
    require_done(timeline_edit(&visit->timeline, visit->run, &edit, &error), &error);
}

static void make_gesture(struct visit *visit, size_t tool, struct random *random) {
    struct display_list list = {0};
    run_draw(visit->run, &list);
    const float radius = vec3_length(list.framing.half_size);
    vec3 point = vec3_add(list.framing.center, random_in_cube(random, 0.15F * radius));
    display_list_free(&list);
    for (int i = 0; i < STEPS_A_TOOL; i++) {
        const vec3 motion = i > 0 ? random_in_cube(random, 0.03F * radius) : (vec3){0};
        point = vec3_add(point, motion);
        if (i < 4)
            use_tool(visit, tool,
                     i == 0  ? TOOL_PRESS
                     : i < 3 ? TOOL_DRAG
                             : TOOL_RELEASE,
                     point, motion);
        live_a_step(visit, i == 1 || random_below(random, 4) == 0);
    }
}

static void go_back(struct visit *visit, uint64_t steps) {
    struct error error;
    require_done(timeline_rewind(&visit->timeline, visit->run, steps, &error), &error);
}

static void check_run(const char *name, const char *settings) {
    struct visit visit;
    struct random random = {strlen(name)};
    if (only && !strstr(name, only))
        return;
    begin(&visit, name, settings, PLENTY);
    const struct scene *scene = visit.run->scene;
    for (size_t tool = 0; tool < scene->tool_count; tool++)
        make_gesture(&visit, tool, &random);
    for (int i = 0; i < LAST_STEPS; i++)
        live_a_step(&visit, false);
    const uint64_t last = visit.run->context.step;
    while (visit.run->context.step > 0) {
        go_back(&visit, 1 + random_below(&random, 3));
        require_as_before(&visit, "back at");
    }
    while (visit.run->context.step < last) {
        advance(&visit, false);
        require_as_before(&visit, "forward again at");
    }
    end(&visit);
}

TEST(back_and_forward_gives_the_same_state_stats_and_picture) {
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        check_run(scene->name, small_settings(scene->name));
        for (size_t preset = 1; preset < scene->preset_count && (only || validating()); preset++)
            check_run(formatted("%s:%s", scene->name, scene->presets[preset].name), NULL);
    }
}

TEST(the_same_holds_for_the_example_worlds) {
    glob_t found;
    if (!only && !validating())
        skip();
    require(glob("src/scenes/worlds/examples/*.yaml", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        check_run(found.gl_pathv[i], NULL);
    globfree(&found);
}

TEST(undo_forgets_a_gesture_and_a_changed_parameter) {
    struct visit visit;
    struct error error;
    struct random random = {1};
    begin(&visit, "galaxy:classic", NULL, PLENTY);
    live_a_step(&visit, false);
    const struct moment untouched = visit.past[1];
    const struct edit slower = {EDIT_PARAM, .param = {PARAM_DT, "0.001"}};
    require_done(timeline_edit(&visit.timeline, visit.run, &slower, &error), &error);
    live_a_step(&visit, true);
    make_gesture(&visit, 0, &random);
    require_done(timeline_undo(&visit.timeline, visit.run, &error), &error);
    assert_true(visit.run->context.step == 2 && !visit.run->context.held.down);
    assert_true(scene_param(&visit.run->context, PARAM_DT) == 0.001);
    require_done(timeline_undo(&visit.timeline, visit.run, &error), &error);
    visit.past[1] = untouched;
    require_as_before(&visit, "undone to");
    assert_true(scene_param(&visit.run->context, PARAM_DT) != 0.001);
    assert_false(timeline_undo(&visit.timeline, visit.run, &error));
    end(&visit);
}

TEST(snapshots_stay_within_their_budget_and_the_start_within_reach) {
    struct visit visit;
    begin(&visit, "galaxy:classic", NULL, PLENTY);
    visit.timeline.budget = 5 * visit.timeline.state_size;
    for (int i = 0; i < 60; i++) {
        live_a_step(&visit, true);
        assert_in_range(visit.timeline.snapshots.count, 1, 5);
    }
    while (visit.run->context.step > 0) {
        go_back(&visit, 7);
        require_as_before(&visit, "back at");
    }
    end(&visit);
}

TEST(without_room_for_a_snapshot_going_back_names_the_option) {
    struct visit visit;
    struct error error;
    begin(&visit, "galaxy:classic", NULL, 0);
    advance(&visit, true);
    assert_false(timeline_rewind(&visit.timeline, visit.run, 1, &error));
    assert_contains(error.message, "needs --rewind ");
    end(&visit);
}

int main(int count, char **words) {
    only = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(back_and_forward_gives_the_same_state_stats_and_picture),
        cmocka_unit_test(the_same_holds_for_the_example_worlds),
        cmocka_unit_test(undo_forgets_a_gesture_and_a_changed_parameter),
        cmocka_unit_test(snapshots_stay_within_their_budget_and_the_start_within_reach),
        cmocka_unit_test(without_room_for_a_snapshot_going_back_names_the_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

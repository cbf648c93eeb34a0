/* Flow control against a model of a link, in simulated time. */
#include "kinetty/base/random.h"
#include "kinetty/term/flow_control.h"
#include "support/check.h"

enum { MAX_REPLIES = 1 << 14 };

static const double TICK = 0.001, FRAME_PERIOD = 1.0 / 30, WHOLE_FRAME = 60e3;

struct link {
    struct flow flow;
    struct random random;
    double now, rate, round_trip, jitter, wire_free, frame_due;
    double stall; /* the longest that a busy machine holds a reply up */
    bool mute, answered_nearby;
    double replies[MAX_REPLIES];
    size_t replies_sent, replies_taken;
};

struct figures {
    double frames_per_second, share_used, longest_queue;
};

static void send(struct link *link, double bytes) {
    const bool query = flow_wants_query(&link->flow);
    flow_sent(&link->flow, (size_t)bytes, query, link->now);
    link->wire_free = fmax(link->wire_free, link->now) + bytes / link->rate;
    if (!query || link->mute)
        return;
    const double delay = link->jitter * random_unit(&link->random) +
                         (random_below(&link->random, 2) ? link->stall : 0);
    link->replies[link->replies_sent++ % MAX_REPLIES] =
        delay + (link->answered_nearby ? link->now : link->wire_free + link->round_trip);
}

static struct link *connect(double kbit, double round_trip) {
    static struct link link;
    link = (struct link){
        .flow = {.remote = true}, .rate = kbit * FLOW_BYTES_PER_KBIT, .round_trip = round_trip};
    flow_begin(&link.flow, 0);
    return &link;
}

static struct figures run(struct link *link, double seconds) {
    struct figures figures = {0};
    if (link->now == 0)
        send(link, 40);
    for (int tick = 0; tick < (int)(seconds / TICK); tick++) {
        link->now += TICK;
        for (; link->replies_taken < link->replies_sent &&
               link->replies[link->replies_taken % MAX_REPLIES] <= link->now;
             link->replies_taken++)
            flow_acknowledged(&link->flow, link->now);
        figures.longest_queue = fmax(figures.longest_queue, link->wire_free - link->now);
        if (link->now < link->frame_due ||
            link->now < flow_next_frame(&link->flow, false, link->now))
            continue;
        if (flow_wants_probe(&link->flow, link->now))
            send(link, 4);
        const double bytes = fmin(flow_budget(&link->flow, link->now), WHOLE_FRAME);
        send(link, bytes);
        link->frame_due = link->now + FRAME_PERIOD - TICK;
        figures.frames_per_second += 1 / seconds;
        figures.share_used += bytes / link->rate / seconds;
    }
    return figures;
}

TEST(it_fills_any_link_and_keeps_the_queue_short) {
    static const double links[][2] = {
        {256, 0.1}, {1000, 0.1}, {1000, 0.005}, {4000, 0.03}, {500, 0.6}};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        struct link *link = connect(links[i][0], links[i][1]);
        run(link, 5);
        const struct figures figures = run(link, 120); /* long enough for any creep to show */
        assert_between(figures.longest_queue, 0, 0.15);
        assert_between(figures.frames_per_second, 12, 31);
        assert_between(figures.share_used, 0.7, 1.01);
    }
}

TEST(jitter_does_not_starve_it) {
    struct link *link = connect(2000, 0.06);
    link->jitter = 0.04;
    run(link, 5);
    assert_between(run(link, 30).share_used, 0.5, 1.01);
}

TEST(it_follows_the_link_down_and_up_again) {
    struct link *link = connect(20000, 0.1);
    run(link, 5);
    link->rate = 1000 * FLOW_BYTES_PER_KBIT;
    run(link, 2);
    assert_between(run(link, 5).longest_queue, 0, 0.15);
    link->rate *= 4;
    run(link, 2);
    assert_between(run(link, 5).share_used, 0.7, 1.01);
}

TEST(a_silent_terminal_gets_the_cap) {
    struct link *link = connect(1000, 0.1);
    link->mute = true;
    assert_near(run(link, 20).share_used, 0.7, 0.02);
    assert_false(flow_expects_replies(&link->flow, link->now));
}

TEST(when_replies_stop_it_waits_unless_keys_show_that_the_link_is_alive) {
    struct link *link = connect(1000, 0.1);
    run(link, 3);
    link->mute = true;
    run(link, 1);
    assert_between(run(link, 30).share_used, 0, 0.02);
    flow_heard_input(&link->flow, link->now);
    run(link, 4);
    assert_near(run(link, 10).share_used, 0.7, 0.02);
}

TEST(a_multiplexer_on_the_server_gets_the_cap_even_on_a_busy_machine) {
    for (int busy = 0; busy <= 1; busy++) {
        struct link *link = connect(1000, 0.1);
        link->flow.multiplexed = link->answered_nearby = true;
        link->stall = 0.04 * busy;
        const struct figures figures = run(link, 20);
        assert_between(figures.longest_queue, 0, 0.1);
        assert_between(figures.share_used, 0.4, 0.72);
        assert_true(flow_link_is_hidden(&link->flow, link->now));
    }
}

TEST(a_multiplexer_on_the_users_side_of_a_distant_link_is_not_capped) {
    struct link *link = connect(4000, 0.05);
    link->flow.multiplexed = true;
    run(link, 5);
    assert_between(run(link, 10).share_used, 0.7, 1.01);
    assert_false(flow_link_is_hidden(&link->flow, link->now));
}

TEST(a_busy_machine_costs_frames_but_is_not_taken_for_a_slow_link) {
    struct link *busy = connect(1e6, 0.0005);
    busy->stall = 0.15;
    run(busy, 3);
    for (int i = 0; i < 20; i++) {
        run(busy, 0.5);
        assert_true(flow_link_budget(&busy->flow, busy->now) > WHOLE_FRAME);
    }
    struct link *slow = connect(1000, 0.1);
    run(slow, 30);
    assert_between(flow_link_budget(&slow->flow, slow->now), 5e3, 8e3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_fills_any_link_and_keeps_the_queue_short),
        cmocka_unit_test(jitter_does_not_starve_it),
        cmocka_unit_test(it_follows_the_link_down_and_up_again),
        cmocka_unit_test(a_silent_terminal_gets_the_cap),
        cmocka_unit_test(when_replies_stop_it_waits_unless_keys_show_that_the_link_is_alive),
        cmocka_unit_test(a_multiplexer_on_the_server_gets_the_cap_even_on_a_busy_machine),
        cmocka_unit_test(a_multiplexer_on_the_users_side_of_a_distant_link_is_not_capped),
        cmocka_unit_test(a_busy_machine_costs_frames_but_is_not_taken_for_a_slow_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

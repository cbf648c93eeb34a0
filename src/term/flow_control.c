#include "kinetty/term/flow_control.h"

#include <math.h>

static const double FRAME_SECONDS = 0.05; /* of the link's time that one frame may take */
static const double QUEUE_SECONDS = 0.02; /* that frames may wait at the narrowest point */
static const double SMALLEST_BUDGET = 800;
/* If a fast link suddenly falls to 1 Mbit/s, this much drains within a second. */
static const double LARGEST_WINDOW = 96e3;
static const double NEARBY_TRIP = 0.008, FIRST_RATE_FAR = 32e3, FIRST_RATE_NEARBY = 4e6;
static const double RATE_MEMORY_SECONDS = 0.3, PEAK_MEMORY_SECONDS = 2, TRIP_MEMORY_SECONDS = 10;
static const double TIMER_ERROR = 0.001;
static const double SLOWEST_LOCAL_TRIP = 0.03; /* some terminals read once for each refresh */
static const double PROBE_SECONDS = 1, URGENT_SECONDS = 0.25;
static const double FIRST_REPLY_SECONDS = 0.8, TIMEOUT_SECONDS = 3;

/* A busy machine can delay a few replies as much as a link does, but not this many. */
enum { REPLIES_TO_PROVE_DISTANCE = 8 };

static void note_minimum(struct recent_minimum *minimum, double value, double period, double now) {
    if (now > minimum->since + period)
        *minimum = (struct recent_minimum){{INFINITY, minimum->values[0]}, now};
    minimum->values[0] = fmin(minimum->values[0], value);
}

static double minimum_of(const struct recent_minimum *minimum) {
    return fmin(minimum->values[0], minimum->values[1]);
}

void flow_begin(struct flow *flow, double now) {
    const struct recent_minimum empty = {{INFINITY, INFINITY}, now};
    *flow = (struct flow){.cap = flow->cap,
                          .remote = flow->remote,
                          .multiplexed = flow->multiplexed,
                          .started = now,
                          .least_trip_ever = INFINITY,
                          .least_trip = empty,
                          .seconds_per_byte = empty,
                          .last_probe = now,
                          .last_timeout = -INFINITY};
}

bool flow_wants_query(const struct flow *flow) {
    return flow->answers ? flow->in_flight < FLOW_MAX_IN_FLIGHT : flow->in_flight == 0;
}

bool flow_wants_probe(struct flow *flow, double now) {
    if (!flow->answers || now < flow->last_probe + PROBE_SECONDS)
        return false;
    flow->last_probe = now;
    return true;
}

static double least_trip(const struct flow *flow) {
    return minimum_of(&flow->least_trip);
}

static double link_rate(const struct flow *flow) {
    const double measured = flow->served_bytes / flow->served_seconds;
    return fmin(measured, LARGEST_WINDOW / least_trip(flow));
}

/* A multiplexer on the user's side answers after the link's round trip, and one on ours at once. */
static bool replies_cross_the_link(const struct flow *flow) {
    return flow->answers &&
           (!flow->multiplexed || (flow->least_trip_ever >= NEARBY_TRIP &&
                                   flow->reply_count >= REPLIES_TO_PROVE_DISTANCE));
}

bool flow_is_local(const struct flow *flow) {
    return !flow->remote && flow->least_trip_ever < SLOWEST_LOCAL_TRIP &&
           (flow->cap == 0 || isinf(flow->cap));
}

bool flow_has_settled(const struct flow *flow, double now) {
    return flow->answers || now >= flow->started + FIRST_REPLY_SECONDS;
}

static bool is_blind(const struct flow *flow, double now) {
    return flow->cap == 0 &&
           (!flow_has_settled(flow, now) || (flow->remote && !replies_cross_the_link(flow)));
}

bool flow_link_is_hidden(const struct flow *flow, double now) {
    return is_blind(flow, now) && flow_has_settled(flow, now) &&
           (!flow->answers || flow->least_trip_ever < NEARBY_TRIP);
}

static double cap_in_force(const struct flow *flow, double now) {
    return is_blind(flow, now) ? FLOW_BLIND_CAP : flow->cap > 0 ? flow->cap : INFINITY;
}

void flow_sent(struct flow *flow, size_t bytes, bool with_query, double now) {
    flow->cap_allows_at = fmax(flow->cap_allows_at, now) + (double)bytes / cap_in_force(flow, now);
    if (!with_query || flow->in_flight == FLOW_MAX_IN_FLIGHT)
        return;
    flow->frames[(flow->oldest + flow->in_flight++) % FLOW_MAX_IN_FLIGHT] =
        (struct flow_frame){now, (double)bytes};
    flow->bytes_in_flight += (double)bytes;
}

static void note_trip(struct flow *flow, double trip, double now) {
    note_minimum(&flow->least_trip, trip, TRIP_MEMORY_SECONDS, now);
    flow->least_trip_ever = fmin(flow->least_trip_ever, trip);
    flow->reply_count++;
    flow->round_trip = flow->answers ? flow->round_trip + 0.2 * (trip - flow->round_trip) : trip;
}

/* The link worked on a frame from when it was free, or the frame reached it, until the reply. That
 * shows its rate even while we send less than it could carry. */
static void note_service(struct flow *flow, struct flow_frame frame, double now) {
    const double began = fmax(flow->last_reply, frame.sent + least_trip(flow));
    const double seconds = fmax(now - began, 1e-5);
    const double fade = exp(-fmax(seconds, FRAME_SECONDS) / RATE_MEMORY_SECONDS);
    flow->served_bytes = flow->served_bytes * fade + frame.bytes;
    flow->served_seconds = flow->served_seconds * fade + seconds;
    /* A slow link delays every frame and a busy machine only some, so the best tells them apart. */
    const double at_most = fmax(now - frame.sent - flow->least_trip_ever, 0) + TIMER_ERROR;
    note_minimum(&flow->seconds_per_byte, at_most / frame.bytes, PEAK_MEMORY_SECONDS, now);
}

void flow_acknowledged(struct flow *flow, double now) {
    if (flow->in_flight == 0)
        return;
    const struct flow_frame frame = flow->frames[flow->oldest];
    flow->oldest = (flow->oldest + 1) % FLOW_MAX_IN_FLIGHT;
    flow->in_flight--;
    flow->bytes_in_flight -= frame.bytes;
    /* After a timeout this may be the late reply to a frame that we have forgotten. */
    const bool doubtful = flow->answers && now < flow->last_timeout + 2 * TIMEOUT_SECONDS;
    if (!doubtful)
        note_trip(flow, now - frame.sent, now);
    if (!flow->answers) {
        flow->served_seconds = 0.005;
        flow->served_bytes = flow->served_seconds *
                             (least_trip(flow) < NEARBY_TRIP ? FIRST_RATE_NEARBY : FIRST_RATE_FAR);
        flow->answers = true;
    } else if (frame.bytes >= 0.25 * fmin(flow_budget(flow, now), 4 * SMALLEST_BUDGET)) {
        note_service(flow, frame, now); /* a tiny frame would measure only jitter */
    }
    flow->last_reply = now;
}

void flow_heard_input(struct flow *flow, double now) {
    flow->last_input = now;
}

/* Either the link has stalled, and one small frame every few seconds does no harm, or the replies
 * have stopped. Keys that arrive meanwhile tell the second from the first. */
static void time_out(struct flow *flow, double now) {
    const bool again = flow->last_timeout > flow->last_reply;
    if (again && flow->last_input > flow->last_timeout)
        flow->answers = false;
    flow->last_timeout = now;
    flow->in_flight = 0;
    flow->bytes_in_flight = 0;
    flow->served_bytes = SMALLEST_BUDGET;
    flow->served_seconds = FRAME_SECONDS;
}

static bool window_has_room(const struct flow *flow) {
    if (!flow->answers || flow->in_flight == 0)
        return true;
    const double window =
        fmin(link_rate(flow) * (least_trip(flow) + QUEUE_SECONDS), LARGEST_WINDOW);
    return flow->bytes_in_flight < window && flow->in_flight < FLOW_MAX_IN_FLIGHT / 2;
}

double flow_next_frame(struct flow *flow, bool urgent, double now) {
    const bool room = window_has_room(flow);
    if (urgent && (!room || now < flow->cap_allows_at) &&
        now > flow->last_urgent + URGENT_SECONDS &&
        now + 2 * FRAME_SECONDS >= flow->cap_allows_at) {
        flow->last_urgent = now;
        return now;
    }
    if (room)
        return flow->cap_allows_at;
    const double timeout =
        fmax(flow->last_reply, flow->frames[flow->oldest].sent) + TIMEOUT_SECONDS;
    if (now >= timeout)
        time_out(flow, now);
    return timeout;
}

static double peak_rate(const struct flow *flow) {
    return fmax(link_rate(flow), 1 / minimum_of(&flow->seconds_per_byte));
}

static double budget_at(const struct flow *flow, double rate, double now) {
    return fmax(fmin(cap_in_force(flow, now), rate) * FRAME_SECONDS, SMALLEST_BUDGET);
}

/* Nearby, late replies mean a busy machine, which is better served by fewer whole frames. */
double flow_budget(const struct flow *flow, double now) {
    if (!flow->answers)
        return budget_at(flow, INFINITY, now);
    return budget_at(flow, flow->least_trip_ever < NEARBY_TRIP ? peak_rate(flow) : link_rate(flow),
                     now);
}

double flow_link_budget(const struct flow *flow, double now) {
    return budget_at(flow, replies_cross_the_link(flow) ? peak_rate(flow) : INFINITY, now);
}

bool flow_expects_replies(const struct flow *flow, double now) {
    return flow->in_flight > 0 &&
           (flow->answers || now < flow->frames[flow->oldest].sent + FIRST_REPLY_SECONDS);
}

/* Flow control. sshd swallows a megabyte without blocking, so the only way to know what has been
 * shown is to ask: each frame ends with a status query, and its reply acknowledges the frame.
 * From the replies come the round trip and the link's rate, and from those a window of bytes in
 * flight and a budget for each frame. Where the replies do not cross the link there is only a cap.
 * Times are in seconds and rates in bytes a second. This module does no input or output. */
#ifndef KINETTY_TERM_FLOW_CONTROL_H
#define KINETTY_TERM_FLOW_CONTROL_H

#include "kinetty/base/common.h"

enum { FLOW_MAX_IN_FLIGHT = 256, FLOW_BYTES_PER_KBIT = 125 };

/* For a link that we cannot see: safe on 1 Mbit/s. */
#define FLOW_BLIND_CAP (700.0 * FLOW_BYTES_PER_KBIT)

/* The least of the values of this period and the one before. */
struct recent_minimum {
    double values[2], since;
};

struct flow {
    /* The owner sets these three, at any time. */
    double cap;       /* the user's: infinite for none, and 0 to leave it to us */
    bool remote;      /* there is a link somewhere */
    bool multiplexed; /* what answers is not the terminal itself */

    bool answers;
    double started;
    uint64_t reply_count;

    struct flow_frame {
        double sent, bytes;
    } frames[FLOW_MAX_IN_FLIGHT];
    size_t oldest, in_flight;
    double bytes_in_flight;

    double last_reply, round_trip, least_trip_ever;
    struct recent_minimum least_trip, seconds_per_byte;
    double served_bytes, served_seconds; /* their ratio is the mean rate; both fade */
    double cap_allows_at, last_probe, last_urgent, last_timeout, last_input;
};

/* Forgets all that was measured. */
void flow_begin(struct flow *flow, double now);

/* Whether what is sent next should end with a query. One is enough until it is answered. */
bool flow_wants_query(const struct flow *flow);

/* Whether a bare query should go before the next frame, to measure the round trip alone. */
bool flow_wants_probe(struct flow *flow, double now);

void flow_sent(struct flow *flow, size_t bytes, bool with_query, double now);
void flow_acknowledged(struct flow *flow, double now);

/* A key or a click has come, so the link is alive. */
void flow_heard_input(struct flow *flow, double now);

/* When the next frame may go; a reply can bring that forward. Now and then an `urgent` one, which
 * answers a key, may overfill the window, or borrow from the cap. */
double flow_next_frame(struct flow *flow, bool urgent, double now);

/* The bytes that a frame may take. */
double flow_budget(const struct flow *flow, double now);

/* The bytes that it could take if only the link counted, and not a busy machine or terminal. */
double flow_link_budget(const struct flow *flow, double now);

/* Whether nothing suggests a link: neither the environment, nor the round trip, nor a cap. */
bool flow_is_local(const struct flow *flow);

/* Whether the terminal has answered, or has had the time to. */
bool flow_has_settled(const struct flow *flow, double now);

/* Whether FLOW_BLIND_CAP is in force because the replies do not cross the link. */
bool flow_link_is_hidden(const struct flow *flow, double now);

/* Whether replies may still be on their way, and would land at the shell's prompt. */
bool flow_expects_replies(const struct flow *flow, double now);

#endif

/* The line of text that shows over the picture for a while. */
#ifndef KINETTY_APP_MESSAGE_H
#define KINETTY_APP_MESSAGE_H

#include "kinetty/base/error.h"

struct message {
    char text[MESSAGE_SIZE];
    bool is_error;
    bool is_new; /* until the screen has noticed it */
    double expires;
};

void message_say(struct message *message, bool is_error, const char *format, ...) PRINTF_LIKE(3, 4);

#endif

#include "message.h"

#include "kinetty/base/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double MESSAGE_SECONDS = 2, SECONDS_A_LETTER = 0.06;

void message_say(struct message *message, bool is_error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    message->is_error = is_error;
    message->is_new = true;
    message->expires =
        clock_now() + MESSAGE_SECONDS + SECONDS_A_LETTER * (double)strlen(message->text);
}

#include "session.h"

static const float DEGREES_A_COLUMN = 2, DEGREES_A_ROW = 4, ZOOM_A_ROW = 1.08F, ZOOM_A_NOTCH = 1.1F;

enum { CURSOR_STEP_COLUMNS = 2 };

/* One pixel to a cell. */
static struct projection projection_of(struct session *session) {
    const struct cell_box picture = session->presenter.layout.picture;
    const struct viewport cells = {max_int(picture.columns, 1), max_int(picture.rows, 1),
                                   presenter_best_style(session).cell_aspect};
    return projection_make(session->viewpoint.camera, session->viewpoint.framing, cells);
}

static vec3 point_under(const struct projection *projection, int column, int row) {
    return unproject(projection, (struct projected){(float)column + 0.5F, (float)row + 0.5F,
                                                    projection->distance});
}

/* Moves the pointer there and tells the scene. */
static void send_tool(struct session *session, enum tool_phase phase, int column, int row) {
    struct pointer *pointer = &session->pointer;
    const struct projection projection = projection_of(session);
    const vec3 point = point_under(&projection, column, row);
    const vec3 before =
        phase == TOOL_PRESS ? point : point_under(&projection, pointer->column, pointer->row);
    const struct tool_event event = {
        .tool = (size_t)pointer->tool,
        .phase = phase,
        .secondary = pointer->secondary,
        .ray = projection_ray(&projection, (float)column + 0.5F, (float)row + 0.5F),
        .point = point,
        .motion = vec3_sub(point, before),
        .reach = vec3_distance(point, point_under(&projection, column, row + 1)),
    };
    if (session->viewpoint.framed) /* else nothing has been shown to point at */
        runner_send(session->runner, (struct command){COMMAND_TOOL, .tool = event});
    pointer->pressed = phase != TOOL_RELEASE;
    pointer->placed = true;
    pointer->column = column;
    pointer->row = row;
}

static void release(struct session *session) {
    if (session->pointer.pressed)
        send_tool(session, TOOL_RELEASE, session->pointer.column, session->pointer.row);
}

static void drag_camera(struct session *session, struct mouse_report report) {
    const float right = (float)(report.column - session->pointer.column);
    const float down = (float)(report.row - session->pointer.row);
    struct viewpoint *viewpoint = &session->viewpoint;
    if (report.button == MOUSE_LEFT) {
        viewpoint_turn(viewpoint, -DEGREES_A_COLUMN * right, DEGREES_A_ROW * down);
    } else if (report.button == MOUSE_RIGHT) {
        viewpoint_zoom(viewpoint, powf(ZOOM_A_ROW, right / 2 - down));
    } else {
        const struct projection projection = projection_of(session);
        const float radii =
            viewpoint->camera.zoom /
            (projection.radius * projection_shrink(&projection, projection.distance));
        viewpoint_pan(viewpoint, -right * radii / projection.focal_x,
                      down * radii / projection.focal_y);
    }
}

void pointer_mouse(struct session *session, struct mouse_report report) {
    struct pointer *pointer = &session->pointer;
    if (report.action == MOUSE_WHEEL_UP || report.action == MOUSE_WHEEL_DOWN) {
        viewpoint_zoom(&session->viewpoint,
                       report.action == MOUSE_WHEEL_UP ? ZOOM_A_NOTCH : 1 / ZOOM_A_NOTCH);
        return;
    }
    if (report.action == MOUSE_PRESS) {
        release(session);
        pointer->turning =
            pointer->tool == NO_TOOL || report.control || report.button == MOUSE_MIDDLE;
        pointer->secondary = report.button == MOUSE_RIGHT;
        if (!pointer->turning &&
            cell_box_holds(session->presenter.layout.picture, report.column, report.row))
            send_tool(session, TOOL_PRESS, report.column, report.row);
    } else if (pointer->pressed) {
        send_tool(session, report.action == MOUSE_DRAG ? TOOL_DRAG : TOOL_RELEASE, report.column,
                  report.row);
    } else if (pointer->turning) {
        drag_camera(session, report);
        pointer->turning = report.action == MOUSE_DRAG;
    }
    pointer->column = report.column;
    pointer->row = report.row;
}

static void next_tool(struct session *session, int direction) {
    const struct scene *scene = session_request(session)->scene;
    const int stops = (int)scene->tool_count + 1; /* the camera is one of them */
    release(session);
    session->pointer.tool = (session->pointer.tool + 1 + direction + stops) % stops - 1;
    if (stops == 1)
        session_say(session, false, "%s has no tools", scene->name);
    else if (session->pointer.tool != NO_TOOL)
        session->viewpoint.orbiting = false; /* hold the target still */
}

static void keep_in_picture(struct pointer *pointer, struct cell_box picture, int *column,
                            int *row) {
    if (!pointer->placed) {
        *column += picture.columns / 2 - pointer->column;
        *row += picture.rows / 2 - pointer->row;
    }
    *column = clamp_int(*column, 0, max_int(picture.columns - 1, 0));
    *row = clamp_int(*row, 0, max_int(picture.rows - 1, 0));
    pointer->placed = true;
}

static void move_cursor(struct session *session, int right, int up) {
    struct pointer *pointer = &session->pointer;
    int column = pointer->column + CURSOR_STEP_COLUMNS * right, row = pointer->row - up;
    keep_in_picture(pointer, session->presenter.layout.picture, &column, &row);
    if (pointer->pressed)
        send_tool(session, TOOL_DRAG, column, row);
    pointer->column = column;
    pointer->row = row;
}

void pointer_key(struct session *session, struct intent intent) {
    struct pointer *pointer = &session->pointer;
    const bool uses = intent.action == ACTION_USE_TOOL, moves = intent.action == ACTION_MOVE_CURSOR;
    if (intent.action == ACTION_NEXT_TOOL)
        next_tool(session, intent_sign(intent));
    else if ((uses || moves) && pointer->tool == NO_TOOL)
        next_tool(session, 1);
    if (pointer->tool == NO_TOOL || intent.action == ACTION_NONE)
        return;
    if (moves || !pointer->pressed)
        move_cursor(session, moves * intent_right(intent), moves * intent_up(intent));
    if (uses && pointer->pressed) {
        release(session);
    } else if (uses) {
        pointer->secondary = false;
        send_tool(session, TOOL_PRESS, pointer->column, pointer->row);
        if (!session_request(session)->scene->tools[pointer->tool].held)
            release(session);
    }
}

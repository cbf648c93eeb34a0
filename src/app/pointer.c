#include "pointer.h"

static const float DEGREES_A_COLUMN = 2, DEGREES_A_ROW = 4, ZOOM_A_ROW = 1.08F, ZOOM_A_NOTCH = 1.1F;

enum { CURSOR_STEP_COLUMNS = 2 };

/* One pixel to a cell. */
static struct projection projection_of(const struct pointer_target *target) {
    const struct cell_box picture = target->picture;
    const struct viewport cells = {max_int(picture.columns, 1), max_int(picture.rows, 1),
                                   target->cell_aspect};
    return projection_make(target->viewpoint->camera, target->viewpoint->framing, cells);
}

static vec3 point_under(const struct projection *projection, int column, int row) {
    return unproject(projection, (struct projected){(float)column + 0.5F, (float)row + 0.5F,
                                                    projection->distance});
}

/* Moves the pointer there and tells the scene. */
static void send_tool(struct pointer *pointer, const struct pointer_target *target,
                      enum tool_phase phase, int column, int row) {
    const struct projection projection = projection_of(target);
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
    if (target->viewpoint->framed) /* else nothing has been shown to point at */
        playlist_use_tool(target->playlist, event);
    pointer->pressed = phase != TOOL_RELEASE;
    pointer->placed = true;
    pointer->column = column;
    pointer->row = row;
}

static void release(struct pointer *pointer, const struct pointer_target *target) {
    if (pointer->pressed)
        send_tool(pointer, target, TOOL_RELEASE, pointer->column, pointer->row);
}

static void drag_camera(const struct pointer *pointer, const struct pointer_target *target,
                        struct mouse_report report) {
    const float right = (float)(report.column - pointer->column);
    const float down = (float)(report.row - pointer->row);
    struct viewpoint *viewpoint = target->viewpoint;
    if (report.button == MOUSE_LEFT) {
        viewpoint_turn(viewpoint, -DEGREES_A_COLUMN * right, DEGREES_A_ROW * down);
    } else if (report.button == MOUSE_RIGHT) {
        viewpoint_zoom(viewpoint, powf(ZOOM_A_ROW, right / 2 - down));
    } else {
        const struct projection projection = projection_of(target);
        const float radii =
            viewpoint->camera.zoom /
            (projection.radius * projection_shrink(&projection, projection.distance));
        viewpoint_pan(viewpoint, -right * radii / projection.focal_x,
                      down * radii / projection.focal_y);
    }
}

static bool is_click_for_tool(const struct pointer *pointer, const struct pointer_target *target,
                              struct mouse_report report) {
    const struct scene *scene = playlist_request(target->playlist)->scene;
    return report.action == MOUSE_RELEASE && !pointer->has_dragged && scene->tool_count > 0 &&
           scene->tools[0].on_click && cell_box_holds(target->picture, report.column, report.row);
}

void pointer_mouse(struct pointer *pointer, const struct pointer_target *target,
                   struct mouse_report report) {
    if (report.action == MOUSE_WHEEL_UP || report.action == MOUSE_WHEEL_DOWN) {
        viewpoint_zoom(target->viewpoint,
                       report.action == MOUSE_WHEEL_UP ? ZOOM_A_NOTCH : 1 / ZOOM_A_NOTCH);
        return;
    }
    if (report.action == MOUSE_PRESS) {
        release(pointer, target);
        pointer->turning =
            pointer->tool == NO_TOOL || report.control || report.button == MOUSE_MIDDLE;
        pointer->secondary = report.button == MOUSE_RIGHT;
        pointer->has_dragged = false;
        if (!pointer->turning && cell_box_holds(target->picture, report.column, report.row))
            send_tool(pointer, target, TOOL_PRESS, report.column, report.row);
    } else if (pointer->pressed) {
        send_tool(pointer, target, report.action == MOUSE_DRAG ? TOOL_DRAG : TOOL_RELEASE,
                  report.column, report.row);
    } else if (pointer->turning && is_click_for_tool(pointer, target, report)) {
        struct pointer click = {.secondary = pointer->secondary};
        send_tool(&click, target, TOOL_PRESS, report.column, report.row);
        release(&click, target);
        pointer->turning = false;
    } else if (pointer->turning) {
        drag_camera(pointer, target, report);
        pointer->turning = report.action == MOUSE_DRAG;
        pointer->has_dragged |= pointer->turning;
    }
    pointer->column = report.column;
    pointer->row = report.row;
}

static void next_tool(struct pointer *pointer, const struct pointer_target *target, int direction) {
    const struct scene *scene = playlist_request(target->playlist)->scene;
    const int stops = (int)scene->tool_count + 1; /* the camera is one of them */
    release(pointer, target);
    pointer->tool = (pointer->tool + 1 + direction + stops) % stops - 1;
    if (stops == 1)
        message_say(target->playlist->message, false, "%s has no tools", scene->name);
    else if (pointer->tool != NO_TOOL)
        target->viewpoint->orbiting = false; /* hold the target still */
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

static void move_cursor(struct pointer *pointer, const struct pointer_target *target, int right,
                        int up) {
    int column = pointer->column + CURSOR_STEP_COLUMNS * right, row = pointer->row - up;
    keep_in_picture(pointer, target->picture, &column, &row);
    if (pointer->pressed)
        send_tool(pointer, target, TOOL_DRAG, column, row);
    pointer->column = column;
    pointer->row = row;
}

void pointer_key(struct pointer *pointer, const struct pointer_target *target,
                 struct intent intent) {
    const bool uses = intent.action == ACTION_USE_TOOL, moves = intent.action == ACTION_MOVE_CURSOR;
    if (intent.action == ACTION_NEXT_TOOL)
        next_tool(pointer, target, intent_sign(intent));
    else if ((uses || moves) && pointer->tool == NO_TOOL)
        next_tool(pointer, target, 1);
    if (pointer->tool == NO_TOOL || intent.action == ACTION_NONE)
        return;
    if (moves || !pointer->pressed)
        move_cursor(pointer, target, moves * intent_right(intent), moves * intent_up(intent));
    if (uses && pointer->pressed) {
        release(pointer, target);
    } else if (uses) {
        pointer->secondary = false;
        send_tool(pointer, target, TOOL_PRESS, pointer->column, pointer->row);
        if (!playlist_request(target->playlist)->scene->tools[pointer->tool].held)
            release(pointer, target);
    }
}

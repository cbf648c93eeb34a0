/* The columns of a dataset of points as records of a checkpoint, so that what was loaded with the
 * bodies is still there to be saved after a resume. */
#ifndef KINETTY_FORMATS_DATASET_RECORDS_H
#define KINETTY_FORMATS_DATASET_RECORDS_H

#include "kinetty/formats/checkpoint.h"
#include "kinetty/formats/dataset.h"

/* Shows nothing for a dataset without rows. */
void dataset_visit(struct dataset *data, struct state_visitor *visitor);

/* Into an empty dataset, which stays empty if the checkpoint holds none. */
bool dataset_restore(struct dataset *data, const struct checkpoint *checkpoint,
                     struct error *error);

#endif

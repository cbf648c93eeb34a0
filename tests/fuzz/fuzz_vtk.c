#include "source_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return fuzz_format(&vtk_format, NULL, bytes, size);
}

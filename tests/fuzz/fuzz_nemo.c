#include "source_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return fuzz_format(&nemo_format, size % 8 == 0 ? "_,x,y,type" : NULL, bytes, size);
}

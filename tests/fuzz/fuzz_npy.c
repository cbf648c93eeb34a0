#include "source_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return fuzz_format(&npy_format, size % 8 == 0 ? "m,x,_,y,age" : NULL, bytes, size);
}

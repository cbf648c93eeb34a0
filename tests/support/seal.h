/* A checkpoint's checksum, worked out bit by bit and apart from the product's. It is all in the
 * header because fuzz targets do not link the tests' library. */
#ifndef KINETTY_TESTS_SEAL_H
#define KINETTY_TESTS_SEAL_H

#include "kinetty/base/common.h"

enum { SEAL_SIZE = 4 };

/* Overwrites the last four bytes with the CRC-32 of those before them. */
static inline void seal(uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (size - SEAL_SIZE); bit++)
        crc = crc >> 1 ^ ((crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1) * 0xedb88320U;
    for (size_t i = 0; i < SEAL_SIZE; i++)
        bytes[size - SEAL_SIZE + i] = (uint8_t)(~crc >> 8 * i);
}

#endif

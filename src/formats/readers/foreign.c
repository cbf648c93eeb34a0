/* Files that are often taken for ones we read, known by their first bytes. */
#include "reader.h"

#include <string.h>

static const struct {
    const char *magic, *kind, *remedy;
} FOREIGN[] = {
    {"\x1f\x8b", "compressed with gzip", "unpack it, or run: gzip -dc FILE | kinetty view -"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd",
     "unpack it, or run: zstd -dc FILE | kinetty view -"},
    {"\xfd\x37zXZ", "compressed with xz", "unpack it, or run: xz -dc FILE | kinetty view -"},
    {"BZh91AY", "compressed with bzip2", "unpack it, or run: bzip2 -dc FILE | kinetty view -"},
    {"\x89HDF\r\n", "an HDF5 file",
     "write its particles as CSV (with h5py or h5dump), or set GADGET's SnapFormat to 1 or 2"},
    {"PK\x03\x04", "a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "a spreadsheet", "save the sheet as CSV"},
    {"\x93NUMPY", "a NumPy array", "write it with numpy.savetxt"},
    {"SIMPLE  =", "a FITS file", "write its table as CSV"},
    {"\x89PNG", "a picture", "name a file of particles"},
    {"# vtk DataFile", "a VTK file", "kinetty only writes those; save as .csv or .xyz"},
    {"\x89KINETTY", "a checkpoint", "go on from it with --resume FILE"},
    {"LAMMPS data file", "a LAMMPS data file", "write a dump with write_dump all atom FILE"},
};

bool refuse_foreign(const struct opening *opening, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
        if (memcmp(opening->bytes, FOREIGN[i].magic, strlen(FOREIGN[i].magic)) == 0)
            return error_fail(error, "it is %s; %s", FOREIGN[i].kind, FOREIGN[i].remedy);
    return true;
}

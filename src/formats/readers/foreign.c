/* Files that are often taken for ones we read, and how to convert them. */
#include "fields.h"
#include "number.h"
#include "reader.h"

#include <ctype.h>
#include <string.h>

#define ASE "run: ase convert FILE out.xyz"
#define MDANALYSIS(files)                                                                     \
    "run: python3 -c \"import MDAnalysis as m; m.Universe(" files ").atoms.write('out.xyz', " \
    "frames='all')\""
#define MESHIO "run: meshio convert FILE out.vtk"

enum { ANYWHERE = -1 };

/* "1 O 5.0 0.1 0.2 1 2 3": a number, a name, the position and a type; a box may come first. */
static bool is_tinker(const struct file_head *file_head) {
    struct split_copy copy;
    uint64_t number = 0;
    const struct fields *row = split_copy(&copy, file_head->line[0], BY_SPACES);
    if (row->count == 0 || !count_parse(row->text[0], &number))
        return false;
    row = split_copy(&copy, file_head->line[1], BY_SPACES);
    if (fields_leading_numbers(row) == 6)
        row = split_copy(&copy, file_head->line[2], BY_SPACES);
    return row->count >= 6 && strcmp(row->text[0], "1") == 0 &&
           isalpha((unsigned char)*row->text[1]) && is_number(row->text[2]) &&
           is_number(row->text[4]) && count_parse(row->text[5], &number);
}

/* A title, a count, and rows that begin like "1MET N". */
static bool is_gro(const struct file_head *file_head) {
    struct split_copy copy;
    uint64_t count = 0;
    const struct fields *row = split_copy(&copy, file_head->line[1], BY_SPACES);
    if (row->count != 1 || !count_parse(row->text[0], &count))
        return false;
    row = split_copy(&copy, file_head->line[2], BY_SPACES);
    return row->count >= 6 && isdigit((unsigned char)*row->text[0]) && !is_number(row->text[0]) &&
           !is_number(row->text[1]);
}

/* Known by its ending, by bytes at an offset, or by a test. */
static const struct foreign {
    const char *kind, *remedy, *ending;
    const char *magic;
    int offset;
    bool (*test)(const struct file_head *file_head);
} FOREIGN[] = {
    {"a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV", NULL, "PK\x03\x04"},
    {"a tar archive", "run: tar xf FILE", ".tar", "ustar", 257},
    {"a spreadsheet", "save the sheet as CSV", NULL, "\xd0\xcf\x11\xe0"},
    {"a FITS file", "run: stilts tcopy FILE out.csv", NULL, "SIMPLE  ="},
    {"a Parquet file", "run: stilts tcopy FILE out.csv", NULL, "PAR1"},
    {"a picture", "name a file of particles", NULL, "\x89PNG"},
    {"a checkpoint", "go on from it with --resume FILE", NULL, "\x89KINETTY"},
    {"a LAMMPS data file", "run: ase convert -i lammps-data FILE out.xyz", NULL,
     "LAMMPS data file"},
    {"a LAMMPS data file", "run: ase convert -i lammps-data FILE out.xyz", NULL, " xlo xhi",
     ANYWHERE},
    {"a PDB file", ASE, ".pdb", "HEADER    "},
    {"a PDB file", ASE, ".ent", "ATOM      1 ", ANYWHERE},
    {"a PDB file", ASE, ".pqr", "HETATM    1 ", ANYWHERE},
    {"a GROMACS structure", ASE, ".gro", .test = is_gro},
    {"a CIF file", ASE, ".cif", "\n_cell_length_a", ANYWHERE},
    {"a CIF file", ASE, ".mmcif", "\nloop_", ANYWHERE},
    {"a Gaussian cube", ASE, ".cube"},
    {"a VASP structure", ASE, ".vasp", "\nDirect\n", ANYWHERE},
    {"a VASP structure", ASE, ".poscar", "\nCartesian\n", ANYWHERE},
    {"an MDL molfile", ASE, ".sdf", " V2000", ANYWHERE},
    {"a MOL2 file", "run: obabel FILE -O out.xyz", ".mol2", "@<TRIPOS>", ANYWHERE},
    {"Tinker's XYZ", "run: obabel -itxyz FILE -O out.xyz", ".txyz", .test = is_tinker},
    {"an XTC trajectory", MDANALYSIS("'TOPOLOGY', 'FILE'"), ".xtc", "\x07\xcb", 2},
    {"a TRR trajectory", MDANALYSIS("'TOPOLOGY', 'FILE'"), ".trr", "GMX_trn_file", 12},
    {"a DCD trajectory", MDANALYSIS("'TOPOLOGY', 'FILE'"), ".dcd", "CORD", 4},
    {"a NetCDF file", MDANALYSIS("'TOPOLOGY', 'FILE'"), ".ncdf", "CDF\x02"},
    {"a GSD trajectory", MDANALYSIS("'FILE'"), ".gsd", "\xdf\x65\xdf\x65\xdf\x65"},
    {"VTK's XML", "run: python3 -c \"import pyvista; pyvista.read('FILE').save('out.vtk')\"", NULL,
     "<VTKFile", ANYWHERE},
    {"a Gmsh mesh", MESHIO, ".msh", "$MeshFormat"},
    {"an OFF mesh", MESHIO, ".off", "OFF\n"},
    {"a NEMO snapshot", "run: snapprint FILE m,x,y,z,vx,vy,vz > out.txt", NULL, "\x92\x0b"},
    {"a NEMO snapshot", "run: snapprint FILE m,x,y,z,vx,vy,vz > out.txt", NULL, "\x92\x09"},
    {"a NEMO snapshot", "run: snapprint FILE m,x,y,z,vx,vy,vz > out.txt", NULL, "\x0b\x92"},
    {"a NEMO snapshot", "run: snapprint FILE m,x,y,z,vx,vy,vz > out.txt", NULL, "\x09\x92"},
};

static bool is_of_kind(const struct file_head *file_head, const struct foreign *kind) {
    const char *magic = kind->magic;
    if (kind->ending && strcmp(file_head->ending, kind->ending) == 0)
        return true;
    if (magic && kind->offset == ANYWHERE)
        return strstr((const char *)file_head->bytes, magic) != NULL;
    if (magic)
        return memcmp(file_head->bytes + kind->offset, magic, strlen(magic)) == 0;
    return kind->test && kind->test(file_head);
}

bool refuse_foreign(const struct file_head *file_head, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
        if (is_of_kind(file_head, &FOREIGN[i]))
            return error_fail(error, "it is %s, which kinetty does not read; %s", FOREIGN[i].kind,
                              FOREIGN[i].remedy);
    return true;
}

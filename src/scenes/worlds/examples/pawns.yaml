about: chess pawns, read from a mesh file, tumble into a heap
room: [1, 0.7, 0.8]
bodies:
  - repeat: 6
    name: pawn$i
    mesh: pawn.obj
    scale: 0.25
    at: ["0.2 + 0.3 * mod($i, 3)", 0.35, 0.3 + 0.3 * floor($i / 3)]
    rotate: [50 * $i, 25, 70 * $i]
    spin: [3, 0, 0]
    density: 700

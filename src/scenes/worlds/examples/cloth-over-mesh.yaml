about: a cloth falls over a chess pawn
params:
  model: {value: pawn.obj, help: 'an STL, OBJ or PLY file, about 1 m high'}
room: [2.4, 2.4, 1.4]
edges: off
camera: {low: [0.6, 0.6, 0], high: [1.8, 1.8, 1.2]}
bodies:
  - {mesh: $model, at: [1.2, 1.2, 0.5], fixed: true, color: wood}
cloths:
  - corners: [[0.6, 0.6, 1.1], [1.8, 0.6, 1.1], [0.6, 1.8, 1.1]]
    friction: 0.9
    color: red

# Johnson and Patel 1999 give a drag coefficient of 1.087, which is 8 ball_fx / pi.
about: a sphere at a Reynolds number of 100, exact or as a mesh
params: {cells: 120, meshed: false}
dt: 0.05
gravity: [0, 0, 0]
room: [10, 8, 8]
air: {cells: $cells, density: 1, viscosity: 0.01, wind: 1, render: speed, tracers: 0}
bodies:
  - {if: $meshed == 0, name: ball, sphere: 0.5, at: [4, 4, 4], fixed: true}
  - {if: $meshed, name: ball, mesh: ball.obj, at: [4, 4, 4], fixed: true}

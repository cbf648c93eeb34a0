# Schaefer and Turek 1996. The drag and lift coefficients are 20 cylinder_fx / wind^2 and the same
# of cylinder_fz. A wind of 0.2 is their steady case 2D-1, and one of 1 their periodic case 2D-2.
about: a cylinder in a channel, at a Reynolds number of 100 times the wind
params: {wind: 1, cells: 440}
dt: 0.002 / $wind
gravity: [0, 0, 0]
room: [2.2, 1, 0.41]
camera: {yaw: 0, pitch: 0, orbit: 0, orthographic: true}
air: {cells: $cells, flat: true, density: 1, viscosity: 0.001, wind: $wind, profile: parabolic,
      walls: no-slip, render: vorticity, tracers: 0}
bodies:
  - {name: cylinder, cylinder: [0.05, 1], at: [0.2, 0.5, 0.2], rotate: [90, 0, 0], fixed: true}
probes:
  - {name: front, at: [0.15, 0.5, 0.2]}
  - {name: back, at: [0.25, 0.5, 0.2]}

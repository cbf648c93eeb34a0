# The spin about the middle axis changes sign at 10.3773 s, and then every 20.7546 s.
about: the tennis racket theorem, for a thin plate with moments of inertia 1, 2 and 3
gravity: [0, 0, 0]
bodies:
  - {name: plate, box: [sqrt(2), 1, 0.001], mass: 12, spin: [0.01, 1, 0]}

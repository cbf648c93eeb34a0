about: a stack of twenty boxes, each a little askew, stands
room: [2, 2, 2.2]
bodies:
  - repeat: 20
    name: box$(1 + $i)
    log: $i == 19
    box: [0.1, 0.1, 0.1]
    at: [1 + 0.005 * sin(100 * $i), 1 + 0.005 * cos(170 * $i), 0.05 + 0.1 * $i]
    rotate: [0, 0, 10 * sin(70 * $i)]

# Where everything lies, in metres in Baxter's `base` frame: x towards the person, y to Baxter's
# left, z up. docs/table.md explains each key.
version: 1

surface:
  z: -0.18  # a table 0.74 m high
  x: [0.42, 1.22]
  y: [-0.70, 0.70]

# No part of an arm goes beyond this x.
person_zone_x: 0.92

spots:
  deck: [0.75, 0.38]
  burn: [0.75, 0.46]
  muck: [0.74, 0.10]
  board: [[0.62, -0.16], [0.62, -0.08], [0.62, 0.00], [0.62, 0.08], [0.62, 0.16]]
  baxter_cards: [[0.63, 0.28], [0.63, 0.36]]
  baxter_showdown: [[0.51, 0.04], [0.51, -0.04]]
  person_showdown: [[0.76, 0.20], [0.76, 0.28]]
  baxter_bet: [0.73, -0.30]
  person_bet: [0.735, -0.05]
  pot: [0.735, -0.21]  # the middle of a pile for each colour
  bank: [0.53, -0.33]  # likewise: the chips from which Baxter makes change when it deals
  check: [0.79, -0.48]  # a hand laid here checks

stakes:
  small_blind: 1
  big_blind: 2
  buy_in: 100

cards:
  width: 0.063
  length: 0.088
  thickness: 0.0003

chips:
  diameter: 0.039
  thickness: 0.0033
  tallest_stack: 16
  stacks:  # Baxter's, one for each colour
    - {colour: white, value: 1, at: [0.62, -0.39]}
    - {colour: red, value: 2, at: [0.62, -0.33]}
    - {colour: blue, value: 10, at: [0.62, -0.27]}

arms:
  card_arm: left  # the other one reads the lifted card and moves the chips
  left: {kind: suction, length: 0.08}  # suction, electric or none; from the hand to the tip
  right: {kind: suction, length: 0.08}
  cup_diameter: 0.018
  tip_speed: 0.25  # m/s
  lag: 0.4  # seconds by which a joint trails its command
  # High up, since a resting arm's camera watches for the person's hand.
  rest_left: [0.66, 0.34, 0.33]
  rest_right: [0.66, -0.34, 0.33]
  reading: {at: [0.59, 0.19, 0.03], facing: [-0.50, -0.80, -0.30]}
  handover: {at: [0.60, 0.00, 0.00], facing: [0.00, -1.00, 0.00]}

# How the real table lies against all of the above. `baxter-poker calibrate` writes this line.
calibration: {shift: [-0.0274, 0.0001, 0.0008], turn: 2.91}

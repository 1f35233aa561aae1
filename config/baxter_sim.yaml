# For Rethink's baxter_simulator, which has long electric fingers and no suction: the person shows
# Baxter its cards and moves its chips. docs/table.md explains each key.
version: 2
based_on: default  # table.yaml gives whatever is left out here

arms:
  left: {kind: none, length: 0.1577}
  right: {kind: none, length: 0.1577}
  # High up, since a resting arm's camera watches for the person's hand.
  rest_left: [0.66, 0.34, 0.33]
  rest_right: [0.66, -0.34, 0.33]
  reading: {at: [0.54, 0.22, 0.12], facing: [-0.50, -0.80, -0.30]}

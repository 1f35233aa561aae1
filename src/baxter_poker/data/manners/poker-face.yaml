# Shows nothing: one face, one gaze, no words, and a pause that the cards have no part in.
version: 1
usual: {face: blank, gaze: person, thinking_seconds: [1.5, 2.5]}

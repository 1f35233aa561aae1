# Looks confident with strong cards, and nervous with weak ones.
version: 1
usual: {face: blank, gaze: person}
tell:
  reliability: 0.8
  strong:
    face: confident
    gaze: person
    words: ["I like this.", "This suits me.", "Good."]
    thinking_seconds: [1, 2]
  weak:
    face: nervous
    gaze: away
    words: ["Hmm.", "Oh dear.", "I am not sure about this."]
    thinking_seconds: [2, 3]
    tempo: 0.7

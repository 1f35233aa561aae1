string label
float64 probability

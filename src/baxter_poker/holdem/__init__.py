"""Texas Hold'em: cards, rules, hand values and equity."""

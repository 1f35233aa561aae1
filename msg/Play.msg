string verb   # fold, check, call, bet or raise
int32 amount  # for a call, the chips added; for a bet or raise, the total on this street
Explanation explanation

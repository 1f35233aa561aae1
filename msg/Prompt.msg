uint32 number  # 0 when nothing is being asked
string kind    # action, deal or help
string text
Choice[] choices

from baxter_poker.policies.base import Decision


class Folder:
    def __init__(self, seating):
        self.rng = seating.rng

    def decide(self, view):
        return Decision(view.options.check_or_fold(), ("I never pay.",))

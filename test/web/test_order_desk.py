import pytest

from baxter_poker.interfaces.orders import Order, OrderKind, Outcome, Receipt, Receipts
from baxter_poker.web.order_desk import OrderDesk


class Bench:
    def __init__(self):
        self.time, self.sent, self.reported = 0, [], []
        self.desk = OrderDesk(self.sent.append, lambda: self.time)
        self.desk.report = self.reported.append

    def wait(self, seconds):
        for _ in range(seconds):
            self.time += 1.01
            self.desk.chase()

    @property
    def outcomes(self):
        return [receipt.outcome for receipt in self.desk.receipts.latest]


def test_an_order_to_the_game_is_sent_until_it_is_answered():
    bench = Bench()
    order = bench.desk.give(Order(OrderKind.VOID))
    bench.wait(2)
    bench.desk.hear(Receipts((Receipt(order, Outcome.DONE),)))
    bench.desk.hear(Receipts((Receipt(order, Outcome.WAITING),)))
    bench.wait(5)
    assert [sent.id for sent in bench.sent] == [order.id] * 3
    assert bench.outcomes == [Outcome.DONE]


@pytest.mark.parametrize("kind", [OrderKind.PAUSE, OrderKind.RESUME])
def test_an_order_to_silent_arms_is_given_up_and_never_sent_again(kind):
    bench = Bench()
    order = bench.desk.give(Order(kind))
    bench.wait(10)
    assert (bench.sent, bench.outcomes) == ([order], [Outcome.REFUSED])
    assert bench.reported == [bench.desk.receipts]
    bench.desk.hear(Receipts((Receipt(order, Outcome.DONE),)))
    assert bench.outcomes == [Outcome.DONE]

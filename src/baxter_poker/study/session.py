"""Taking one participant through a study, with the ordinary referee.

It all goes into one journal, so a session that is replayed goes on at the very question or card.
"""

from __future__ import annotations

from pathlib import Path
from typing import Callable

import msgspec

from baxter_poker.errors import PokerError
from baxter_poker.interfaces.orders import OrderKind, SessionEndedError
from baxter_poker.interfaces.study import StudyProgress
from baxter_poker.referee.game import Referee
from baxter_poker.referee.roles import GameOverError
from baxter_poker.study.design import When
from baxter_poker.study.programme import Round, programme
from baxter_poker.study.questionnaire import Questionnaire
from baxter_poker.study.roster import Enrolment, Status, save_enrolment, start_erasing
from baxter_poker.study.stage import Stage


class Session:
    def __init__(
        self,
        referee: Referee,
        stage: Stage,
        enrolment: Enrolment,
        report: Callable[[StudyProgress], None],
    ) -> None:
        self._referee, self._stage, self._enrolment = referee, stage, enrolment
        self._report, self._journal = report, referee.roles.journal
        self._study, self._rounds = enrolment.protocol.study, programme(enrolment)
        self._questionnaire = Questionnaire(referee.roles)
        self._played, self._status = 0, Status.ENDED_EARLY
        self._keeps_records = False
        referee.game.blind, referee.game.levels = True, {}
        referee.game.reserved_for = "one participant of a study"
        referee.roles.orders.delegated.update(
            {OrderKind.END: self._end_early, OrderKind.ERASE: self._withdraw}
        )

    @property
    def _folder(self) -> Path:
        return self._journal.path.parent

    def play(self) -> None:
        """Raises `PokerError` if the game cannot go on, which leaves it to be continued."""
        try:
            self._conduct()
        except SessionEndedError:
            pass
        except (PokerError, GameOverError) as error:
            self._journal.write("halted", reason=str(error))
            # The reason may name the policy, so only the operator is told it.
            self._close(f"Stopped: {error}", "We have to stop. Please call the researcher.")
            raise PokerError(str(error)) from error
        self._finish()

    def _conduct(self) -> None:
        study, enrolment = self._study, self._enrolment
        self._journal.write(
            "study",
            name=study.name,
            protocol=enrolment.protocol.digest(),
            participant=enrolment.participant,
            order=enrolment.order,
            simulated=enrolment.simulated,
        )
        self._referee.roles.orders.brief()
        self._reach("Consent")
        if not self._questionnaire.consents(study.consent):
            return
        self._keeps_records = True
        self._journal.write("consented")
        self._reach("Introduction")
        self._ask(When.START)
        self._questionnaire.tell(study.instructions)
        for one in self._rounds:
            self._play_round(one)
        self._reach("Last questions")
        self._ask(When.END)
        self._status = Status.COMPLETED
        self._reach("Debriefing")
        self._questionnaire.tell(study.debrief)

    def _play_round(self, one: Round) -> None:
        block, rounds = one.block, len(self._enrolment.order)
        title = f"Round {one.number} of {rounds}" if one.number else "Practice"
        self._stage.set_for(one)
        self._reach(title)
        length = f"{block.hands} hand{'s' * (block.hands > 1)}"
        self._questionnaire.tell(f"{title}: {length}.\n\n{block.instructions}")
        for hand in range(1, block.hands + 1):
            self._reach(f"{title}, hand {hand} of {block.hands}")
            self._stage.play_hand()
            self._played += 1
            if one.number:
                self._ask(When.AFTER_HAND, hand)
        if one.number:
            self._reach(f"{title}, questions")
            self._ask(When.AFTER_BLOCK)

    def _ask(self, when: When, hand: int = 0) -> None:
        for question in self._study.questions:
            if question.when is when and hand % question.every == 0:
                self._questionnaire.ask(question)

    def _end_early(self) -> None:
        raise SessionEndedError

    def _withdraw(self) -> None:
        self._keeps_records = False
        raise SessionEndedError

    def _finish(self) -> None:
        """Of someone who gave no consent, or took it back, nothing is kept."""
        if not self._keeps_records:
            start_erasing(self._folder)
            self._played = 0
            self._close("Erased", "Thank you. We have kept no record of you.")
            return
        farewell = "Thank you for taking part!"
        self._journal.write("left", status=self._status)
        self._journal.write("end", reason=farewell, failed=False)
        save_enrolment(self._folder, msgspec.structs.replace(self._enrolment, status=self._status))
        self._close(self._status.value.capitalize(), farewell)

    def _close(self, stage: str, farewell: str) -> None:
        self._reach(stage, over=True)
        self._referee.game.clear_the_table()
        self._referee.game.over = True
        self._stage.strike()
        self._referee.roles.announcer.update(activity=farewell, log=())

    def _reach(self, stage: str, over: bool = False) -> None:
        in_all = sum(one.block.hands for one in self._rounds)
        self._report(StudyProgress(self._enrolment.participant, stage, self._played, in_all, over))

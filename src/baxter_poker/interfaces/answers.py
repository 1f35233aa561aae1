"""Which answers a prompt takes."""

from __future__ import annotations

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, IllegalActionError, Options, Verb
from baxter_poker.interfaces.table_state import Answer, Choice, Prompt, PromptKind


def verify(prompt: Prompt, answer: Answer) -> Choice:
    """The choice that `answer` makes. Raises if the prompt does not offer it."""
    if not prompt.number or answer.prompt != prompt.number:
        raise InputError("that question is no longer open; wait for the next one")
    offered = {choice.name: choice for choice in prompt.choices}
    if prompt.kind is PromptKind.TEXT and answer.choice.strip():
        return Choice(answer.choice)
    if prompt.kind is PromptKind.TEXT and not offered:
        raise InputError("this question needs an answer; please write one")
    if answer.choice not in offered:
        raise IllegalActionError(f"cannot {answer.choice} now; choose from {', '.join(offered)}")
    choice = offered[answer.choice]
    sized = choice.name in (Verb.BET, Verb.RAISE)
    # Where only one size is allowed, as in limit, it need not be said.
    if sized and not choice.least <= _amount(choice, answer) <= choice.most:
        sizes = f"{choice.least} to {choice.most}" if choice.most > choice.least else choice.most
        raise IllegalActionError(
            f"cannot {choice.name} {answer.amount}; the amount must be {sizes}"
        )
    return choice


def first_choice(prompt: Prompt) -> str:
    """How a policy in the person's seat fills in a study's form."""
    return prompt.choices[0].name if prompt.choices else "No comment."


def choices_for(options: Options) -> tuple[Choice, ...]:
    passive = options.check_or_call()
    choices = [Choice(Verb.FOLD.value)] if options.to_call else []
    choices.append(Choice(passive.verb.value, passive.amount, passive.amount))
    if options.can_raise:
        verb = options.raise_to().verb
        choices.append(Choice(verb.value, options.min_raise_to, options.max_raise_to))
    return tuple(choices)


def action_of(prompt: Prompt, answer: Answer) -> Action:
    choice = verify(prompt, answer)
    action = Action(Verb(choice.name), choice.least)
    return action._replace(amount=_amount(choice, answer)) if action.aggressive else action


def _amount(choice: Choice, answer: Answer) -> int:
    return choice.least if choice.least == choice.most and not answer.amount else answer.amount

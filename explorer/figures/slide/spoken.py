"""What a screen reader says of the figure: all the words in sight, and none that are hidden."""

from string import ascii_uppercase

from explorer.figures.options import FigureOptions
from explorer.figures.slide.choices import AnswerState, shown_feedback
from explorer.lecture.markup import plain


def spoken(options: FigureOptions, verdicts: list[str]) -> str:
    question, revealed = options.question, options.revealed
    words = [options.title, (revealed and options.answer) or options.caption]
    if question:
        listed = (each.text for each in question.choices if each.theta is None)
        words += [
            f"{letter}: {text}" for letter, text in zip(ascii_uppercase, listed, strict=False)
        ]
        state = AnswerState(options.chosen, options.guess is not None, revealed)
        if feedback := shown_feedback(question, state):
            answered = state.chosen is not None or state.guessed
            mark = {True: "Right.", False: "Not quite.", None: ""}[feedback.right]
            words += [mark if answered and mark != feedback.text else "", feedback.text]
    elif not revealed:
        words.append("What will happen?")
    words += [callout.text for callout in options.callouts]
    if revealed:
        words += verdicts
    return " ".join(plain(each, options.formulas) for each in (*words, options.note) if each)

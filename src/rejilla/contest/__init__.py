"""What serves any problem: the registry, the judge, the stress tester and the exporters."""

from typing import TYPE_CHECKING

from rejilla.base.lazy import exports

__all__ = [
    "Case",
    "CompileError",
    "Failure",
    "Grade",
    "Result",
    "Verdict",
    "check",
    "editorial",
    "export",
    "generate",
    "grade",
    "hints",
    "judge",
    "solve",
    "statement",
    "stress",
    "submission",
    "to_csv",
    "to_html",
    "validate",
]

if TYPE_CHECKING:
    from rejilla.contest.cases import Case, check, generate, solve, validate
    from rejilla.contest.classroom.gradebook import to_csv
    from rejilla.contest.classroom.grades import Grade
    from rejilla.contest.classroom.grading import grade
    from rejilla.contest.classroom.report import to_html
    from rejilla.contest.exporting.packages import export
    from rejilla.contest.exporting.statements import statement
    from rejilla.contest.judging import judge
    from rejilla.contest.running.builds import CompileError
    from rejilla.contest.shrinking import Failure, stress
    from rejilla.contest.teaching.editorials import editorial
    from rejilla.contest.teaching.lessons import hints, submission
    from rejilla.contest.trials import Result
    from rejilla.contract.verdicts import Verdict
else:
    __getattr__, __dir__ = exports(
        __name__,
        *("cases", "judging", "shrinking", "exporting.packages", "exporting.statements"),
        *("classroom.grading", "classroom.gradebook", "classroom.report"),
        *("teaching.lessons", "teaching.editorials"),
    )

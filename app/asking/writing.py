"""An answer's page: what was left out or wrong, the answer, how it was read, and the sources."""

from collections.abc import Sequence

from kgreport.asking.answers.part import Part
from kgreport.asking.plan import Plan, Statement
from kgreport.core.text.injections import gives_orders
from kgreport.reports import render
from kgreport.reports.wording import say


def facts(parts: Sequence[Part]) -> list[Statement]:
    """A correction comes first, and a table's rows count too."""
    found = [s for part in parts for s in (*_told(part), *_rows(part)) if s.source]
    return sorted({s.text: s for s in found}.values(), key=lambda s: not s.is_correction)


def _told(part: Part) -> list[Statement]:
    return [statement for statement in part.statements if not gives_orders(statement.text)]


def _rows(part: Part) -> list[Statement]:
    heads, rows, source = part.table or ([], [], "")
    cells = (
        (name, "; ".join(f"{h}: {c}" for h, c in zip(heads[1:], rest, strict=True)))
        for name, *rest in rows
    )
    return [Statement(text=f"{name}. {rest}.", source=source) for name, rest in cells]


def markdown(
    plan: Plan,
    unused: list[str],
    parts: Sequence[Part],
    prose: list[str],
    read_as: list[str],
    commands: list[str],
) -> str:
    told = facts(parts)
    sources = list(dict.fromkeys((fact.source, fact.url) for fact in told))

    def cited(statement: Statement) -> tuple[str, int | None]:
        key = statement.source, statement.url
        return statement.text, sources.index(key) + 1 if key in sources else None

    warnings = (
        say("asking/answers.unused", unused)
        if plan.asks
        else say("asking/answers.refused", plan.refusal, unused)
    )
    seen = {fact.text for fact in told if fact.is_correction}
    blocks = []
    for part in parts:
        lines = [cited(s) for s in _told(part) if s.text not in seen]
        lines = [line for line in lines if not any(s.endswith(f": {line[0]}") for s in seen)]
        seen |= {text for text, _ in lines}
        blocks += [(lines, part.table)] * bool(lines)
    blocks.sort(key=lambda block: not any(n for _, n in block[0]))  # remarks alone come last
    page = render.page(
        "asking/answer.md.j2",
        opening=[
            *((text, None, False) for text in warnings),
            *((*cited(f), True) for f in told if f.is_correction),
        ],
        prose=prose,
        parts=blocks,
        read_as=read_as,
        how=say("asking/answers.how", plan),
        commands=commands,
        sources=sources,
    )
    return page.strip() + "\n"

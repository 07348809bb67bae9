"""Which companies a clause is about: names, links, places, conditions, and their order."""

import re

from kgreport.asking.plan import MOST_LINKS, OF_PEOPLE, Ask, Named, Period, Pool, Test
from kgreport.asking.ratios import EARNINGS_MULTIPLE
from kgreport.asking.reading.clauses import Clause
from kgreport.core.measures import GROWTH, MAIN
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

KEYS = ("names", "links", "among", "outside", "where", "alike", "pool", "is_either", "is_public")
_PAIRS = ("supplier customer", "parent subsidiary", "investor holding", "acquirer acquisition")
_INVERSE = dict(words[::way] for pair in _PAIRS for way in (1, -1) if (words := pair.split()))
_OF_PERSON = {"chief executive": "company led", "board member": "board seat"}
_BACK_TO = _INVERSE | _OF_PERSON
_BOTH = {"supply chain": ("supplier", "customer"), "ownership": ("parent", "subsidiary")}
_BACK = {"its", "their", "it", "they", "them", "those"}


def select(c: Clause, others: list[Named], earlier: Ask | None) -> Token | None:
    """`others` are named elsewhere in the question. Gives the name that links start from."""
    f, named = c.fields, c.take("company", "person")
    firms, is_linked = named.each("company"), c.left.token("noun", "link")
    anchor = firms[-1] if firms and is_linked else next(iter(firms or named), None)
    is_apart = bool(is_linked or named.token("person")) and not c.left.token("lookup")
    f["members"] = [n for t in named if t is not anchor and is_apart for n in t.value]
    f["names"] = [n for t in named if t is anchor or not is_apart for n in t.value]
    if anchor and is_linked and (place := _home_of(anchor, c.all)):
        c.left.remove(place)
        f["places"] = place.value
    for key, kinds in (("among", "place industry"), ("outside", "excluded"), ("where", "test")):
        f[key] = [value for token in c.take(*kinds.split()) for value in token.value]
    f["is_either"] = bool(c.left.token("either") and len(f["where"]) == 2 and c.take("either"))
    listing = c.left.token("listing")
    if listing and (is_linked or not named):
        c.left.remove(listing)
        f["is_public"] = listing.value == "public"
    days = [token.value for token in c.take("period")] or [Period()]
    f["period"] = Period(start=days[0].start, end=days[-1].end) if days[1:] else days[0]
    f["links"], f["pool"] = [], c.take("pool").value("pool")
    if is_linked and f["names"][1:] and "are" in named[0].lead and not c.all.token("which"):
        f["names"], f["members"] = f["names"][:1], f["names"][1:]  # "Are Acme and Borel rivals?"
    if c.take("same") and f["names"] and (kind := c.take("grouping", "aspect").value("grouping")):
        f["alike"] = kind
    f["is_sector"] = any("sector" in token.text.lower() for token in c.all.each("grouping"))
    is_new = c.all.token("firms", "superlative", "grouping", "count") and not c.all.leads & _BACK
    is_topic = c.left.token("news") and any("on" in t.lead for t in c.left.each("topic"))
    if named or is_topic or f["pool"] or (f["among"] and (is_new or not others)):
        return anchor
    is_of_them = c.all.leads & {"their", "they", "them"} or c.all.token("superlative")
    is_onward = "those" in c.all.leads or (is_of_them and earlier and earlier.links[1:])
    is_back = is_onward or (is_of_them and not is_linked)
    if others and not (earlier and earlier.links and (is_back or others[0].kind == "person")):
        f["names"] = others
    elif earlier and not f["among"]:
        is_same = earlier.what == "companies" and not c.left.token("superlative")
        keys = (*KEYS, *["sort", "top", "ascending"] * is_same)
        f |= {key: getattr(earlier, key) for key in keys} | {"where": [*earlier.where, *f["where"]]}
        is_first = earlier.sort and earlier.top and not (earlier.links or earlier.where)
        if is_first and not is_same and c.all.leads & {"those", "these", "them"}:
            f["among"] = []
            f["pool"] = Pool(**{key: getattr(earlier, key) for key in Pool.model_fields})
    return None


def _home_of(company: Token, words: Phrase) -> Token | None:
    """As in "Acme is in Ohio, so who are its rivals?" and "the rivals of Ohio-based Acme"."""
    for place in words.each("place"):
        is_told = words.after(company) is place and "is" in place.lead
        if is_told or (
            words.after(place) is company and not company.lead and "based" in place.lead
        ):
            return place
    return None


def chains(c: Clause, anchor: Token | None) -> list[list[str]]:
    """Each chain of relations from the named, in the order in which they are followed."""
    f = c.fields
    if not f["names"] or c.left.token("lookup"):
        return [f["links"]]
    words = c.take("noun", "link")
    later = [token for token in words if not c.is_before(token, anchor)]
    ordered = [*later, *reversed([token for token in words if token not in later])]
    chain = [_relation(c, token, anchor, token in later) for token in ordered]
    if later and len(words) > 1:  # a plan narrows only the last step
        marks = c.all.each("place", "industry")
        c.left += [t for t in marks if c.all.after(t) in ordered[:-1] and c.is_before(anchor, t)]
    # "Which vendors does it depend on?" names one link twice.
    is_twice = later[-1:] and later[-1].kind == "link" and chain[1:] and chain[-1] == chain[0]
    is_twice = is_twice or (chain[1:] and chain[-1] == chain[-2] and _is_noun_and_verb(c, words))
    chain = [*f["links"], *chain[: -1 if is_twice else None]]
    if chain and c.all.leads & {"both", "shared", "common", "mutual"}:
        f["is_shared"] = bool(f["names"][1:])
        chain += [_BACK_TO.get(chain[-1], chain[-1])] * (
            "shared" in words.leads and not f["is_shared"]
        )
    chain = [r for n, r in enumerate(chain) if r not in chain[:n][-1:] or r not in OF_PEOPLE]
    found = [chain]
    if f["names"][0].kind == "person" and not f["links"]:
        is_told = chain and chain[0] in _OF_PERSON
        firsts = [_OF_PERSON[chain[0]]] if is_told else _OF_PERSON.values()
        found = [[first, *chain[bool(is_told) :]] for first in firsts]
    steps = len(found[0]) - (found[0][-1:] == ["chief executive"])
    if steps > MOST_LINKS or set(chain[:-1]) & _BOTH.keys():
        c.left += words
        return [[]]
    both = ([*own[:-1], last] for own in found if own for last in _BOTH.get(own[-1], own[-1:]))
    return list(both) or [[]]


def _is_noun_and_verb(c: Clause, words: Phrase) -> bool:
    """As in "which investors back it" and "it buys from which suppliers"."""
    if words[0].kind == "link" and c.all.kind_after(words[0]) == "which":
        return True
    return [t.kind for t in words[:2]] == ["noun", "link"] and c.all.after(words[0]) is words[1]


def _relation(c: Clause, token: Token, anchor: Token | None, is_later: bool) -> str:
    if token.kind == "noun":  # "Is Acme a subsidiary of anyone?"
        is_one = (
            token.lead & {"a", "an"} and not token.lead & {"have", "has", "got"}
        ) or token.text.startswith("part of")
        is_turned = bool(anchor and is_later and is_one and not c.fields["members"])
    else:  # "Whom does Acme supply?", "owned by Acme"
        after = (c.all.after(token) or Token("")).lead
        is_by = token.text.endswith(" by") or "by" in after
        is_later &= not after & {"it", "them"}  # "Take Acme. Who supplies it?"
        is_turned = (is_later and bool(anchor or token.lead & _BACK)) != is_by
    return str(_INVERSE.get(token.value, token.value) if is_turned else token.value)


def order(c: Clause) -> None:
    """The measures that are named, the order, and how many."""
    f, ways, said = (
        c.fields,
        c.take("superlative", "comparative", "order"),
        c.take("measure", "verb"),
    )
    names = [token.value for token in said.each("measure") or said]
    if not c.is_of_named:  # Yahoo is asked only of single companies
        names = [EARNINGS_MULTIPLE.name if name == "pe" else name for name in names]
    c.measures = list(dict.fromkeys("net_income" if name == "loss" else name for name in names))
    f["top"] = c.take("top").value("top") or f.get("top")
    if "loss" in names and not (ways.token("superlative") or c.is_of_named):
        f["where"] = [*f["where"], Test(measure="net_income", comparator="<", value=0)]
    if not ways:
        if c.measures and not f["names"] and (place := c.take("ordinal").value("ordinal")):
            f["sort"], f["top"], f["is_last_only"] = c.measures[0], place, True  # "third by sales"
            c.leave(*["ordinal"] * bool(c.all.each("ordinal")[1:]))
        return
    if (chosen := ways.each("superlative")) and ways.token("order"):
        # "The five largest, smallest first" are still the largest.
        c.left += [t for t in ways.each("order") if not _agrees(t, chosen[-1])]
        ways = Phrase(chosen)
    if len(chosen) > 1 and len(c.measures) > 1 and not c.is_of_named:
        c.left += chosen[1:]  # one list has one order
    implied = next((t.value.partition(" ")[2] for t in ways if " " in t.value), None)
    by = next((t.value for t in said.each("measure") if t.lead & {"by", "on", "terms"}), None)
    near = next((t.value for t in said.each("measure") if c.is_before(ways[0], t)), None)
    is_of_them = (
        "of" in ways[0].lead | (c.all.token("top") or ways[0]).lead
    )  # "the margin of the top ten"
    sort = by or implied or near or (names[0] if names and not is_of_them else MAIN.name)
    if implied == GROWTH.name and names:  # "whose profit grew fastest"
        sort, f["is_change"], c.measures = by or near or names[0], True, []
    if by and near and by != near and f["top"] and c.all.leads & {"sort", "re", "rank", "reorder"}:
        is_lowest = ways[0].value.startswith("less")  # "the five with most staff, sorted by profit"
        f["pool"] = Pool(top=f["top"], sort=near, ascending=is_lowest, among=f["among"])
        f["among"] = []
    f["ascending"] = ways[-1].value.startswith("less") != (sort == "loss")
    own = {"loss": "net_income"} | ({} if c.is_of_named else {"pe": EARNINGS_MULTIPLE.name})
    f["sort"] = own.get(sort, sort)
    if c.all.kind_after(c.left.token("ordinal") or ways[-1]) == "superlative" and c.left.token(
        "ordinal"
    ):
        f["top"], f["is_last_only"] = c.take("ordinal")[0].value, True
    elif ways.token("superlative") and not (f.get("top") or c.left.token("rank")):
        f["top"] = 10 if _is_plural(c.all, ways[0]) else 1
    elif ways[0].kind == "comparative" and "the" in ways[0].lead and c.all.token("which"):
        f["top"] = f["top"] or 1


def _agrees(order: Token, superlative: Token) -> bool:
    """ "Worst first" agrees with "the largest losses", and "largest first" does too."""
    return " " in superlative.value or order.value.split()[0] == superlative.value


def _is_plural(words: Phrase, superlative: Token) -> bool:
    if superlative.lead & {"has", "is", "one"} and "are" not in words.leads:
        return False
    if firms := words.token("firms"):
        described = [t for t in words.each("industry", "place") if words.after(t) is firms]
        is_among = firms.lead & {"of", "among"} or any("among" in t.lead for t in described)
        return bool(firms.value == "many") and not is_among
    if words.token("which") and words.leads & {"is", "has"} and "are" not in words.leads:
        return False
    nouns = (t for t in words.each("industry", "noun", "measure") if not t.lead & {"in", "among"})
    is_named = any(t.text.lower().endswith("rs" if t.kind == "measure" else "s") for t in nouns)
    is_open = bool(re.search(r"^top$|^bottom$|[^s]s$", superlative.text.lower()))
    return is_named or is_open or "are" in words.leads

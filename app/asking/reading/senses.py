"""Rules that settle what a word means, where it can mean several things."""

from dataclasses import replace

from kgreport.asking.reading.rules import Context, rule
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import UNKNOWN, Token

_SUBJECTS = ("company", "person", "place", "industry", "firms", "superlative", "count", "grouping")
_TOPICAL = """(price | move | measure | noun | link | industry | unknown_name | aspect | local
    | statistic | verb | firms | place)"""


@rule("skip [^ comma stop]*", "Skip the news, who supplies Acme?")
def not_wanted(p: Phrase, c: Context) -> Built:
    """What follows is not asked for; but a name there is one to leave out."""
    if len(p) > 1 and p[1].kind in ("company", "place", "industry"):
        return [replace(p[0], kind="outside"), *p[1:]]
    return []


@rule("outside (?= time)", "Companies founded after 1990")
def after_a_date(p: Phrase, c: Context) -> Built:
    """Before a name, "after" leaves it out: "the largest after Acme"."""
    return [p.joined("after", None)] if p.text == "after" else None


@rule("outside? aspect", "Private companies in Ohio")
def public_or_private(p: Phrase, c: Context) -> Built:
    """Of a group, "public" narrows it. Of one company, it is what is asked."""
    is_of_group = not c.words.token("company") or c.words.token("noun", "link")
    said = [token for token in c.words.each("aspect") if token.value == "public"]
    is_bare = p.text == "listed" and c.words.kind_after(p[0]) != "firms"  # "listed in Ohio"
    if said != [p[-1]] or not is_of_group or is_bare:
        return None
    is_denied = p[0].kind == "outside"
    return [p.joined("listing", "public" if ("priv" in p.text) == is_denied else "private")]


@rule("noun noun", "Acme's chief executive officer boss")
def one_role_said_twice(p: Phrase, c: Context) -> Built:
    return [p[0]] if p[0].value == p[1].value and not p[1].lead else None


@rule("sum (?= measure)", "Acme's rank by total assets")
def total_in_a_measures_name(p: Phrase, c: Context) -> Built:
    before, lead = c.words.before(p[0]), p[0].lead
    is_of_assets = (c.words.after(p[0]) or p[0]).value == "assets" and not lead & {"s", "their"}
    is_a_name = is_of_assets and before.token("company", "superlative", "order", "amount")
    is_order = "by" in lead and c.words.token("company")
    return [] if p.text == "total" and (is_a_name or is_order) else None


@rule("amount grouping?", "Acme or Borel: which of the two has more staff?")
def number_of_those_named(p: Phrase, c: Context) -> Built:
    named = c.words.each("place" if p.token("grouping") else "company")
    is_all = not p[0].value.unit and p[0].value.value == len(named) > 1
    return [] if is_all and p[0].lead & {"the", "these", "those", "all"} else None


@rule("unknown_name company | company unknown_name", "How much revenue does Acme Brantwick have?")
def longer_name_than_the_graphs(p: Phrase, c: Context) -> Built:
    """Half of a name that the graph lacks is no company that it has."""
    [unknown], typed = p.each("unknown_name"), " ".join(token.value[0].typed for token in p)
    named = unknown.value[0].model_copy(update={"typed": typed, "name": typed})
    return None if p[1].lead else [p.joined("unknown_name", [named])]


@rule("unknown_name aspect (?= company)", "The revenue of Nomeville-based Acme")
def unknown_city(p: Phrase, c: Context) -> Built:
    city = p[0].value[0].model_copy(update={"kind": "city"})
    return [replace(p[0], kind="place", value=[city]), p[1]] if p[1].text == "based" else None


@rule("aspect place | place aspect", "Companies headquartered in Ohio")
def based_in(p: Phrase, c: Context) -> Built:
    [aspect], [place] = p.each("aspect"), p.each("place")
    is_base = aspect.value == "base" and aspect.text.lower() != "where"
    return [replace(place, lead=p[0].lead | {"based"})] if is_base else None


@rule("price noun", "Which suppliers do Acme and Borel have, and do they share investors?")
def to_share(p: Phrase, c: Context) -> Built:
    """The verb, and no share price."""
    return [replace(p[0], kind="shared"), p[1]] if p[0].text == "share" else None


@rule("link", "Which companies were acquired in 2024?")
def deal_with_no_company(p: Phrase, c: Context) -> Built:
    """With no company to start from, who bought whom is news."""
    is_news = p[0].value == "acquirer" and not c.words.token("company", "unknown_name")
    return [p.joined("story", "deal")] if is_news else None


@rule("link", "What share of revenue belongs to Acme?")
def share_that_belongs(p: Phrase, c: Context) -> Built:
    """A share or a company "belongs to" an industry or a place, and no parent is meant."""
    is_of_no_parent = c.words.token("share", "grouping", "superlative") or not c.words.token(
        "company"
    )
    return [] if p[0].text.startswith("belong") and is_of_no_parent else None


@rule("person superlative", "Which company does Ann Ames lead?")
def to_lead(p: Phrase, c: Context) -> Built:
    is_verb = p[1].text in ("lead", "leads", "leading") and p[1].lead <= {"is"}
    return [p[0], replace(p[1], kind="link", value="chief executive")] if is_verb else None


@rule(
    "(?<= move) superlative? local | local (?= move | company)",
    "Which company added the most jobs?",
)
def jobs_of_companies(p: Phrase, c: Context) -> Built:
    """Jobs that companies add or shed are their head count, and no city's."""
    is_of_firms = c.words.token("company", "firms", "superlative") and c.words.token("move")
    own = replace(p[-1], kind="measure", value="employees")
    return [*p[:-1], own] if is_of_firms and p[-1].text == "jobs" else None


@rule("count measure", "Which company has the highest number of employees?")
def number_of_as_a_size(p: Phrase, c: Context) -> Built:
    """After "highest" or "by", it names the measure and asks for no count."""
    before = c.words.before(p[0])
    is_a_size = "by" in p[0].lead or (before and before[-1].kind == "superlative")
    return [replace(p[1], lead=p[0].lead | p[1].lead)] if is_a_size else None


@rule(
    "(noun | link) comma? unknown_name | unknown_name (?= noun | link)",
    "How many staff has Acme under its CEO Bob Brandt?",
)
def unknown_person(p: Phrase, c: Context) -> Built:
    """A name that the graph lacks is a person's, beside "CEO" and a company."""
    [name] = p.each("unknown_name")
    roles = {token.value for token in c.words.each("noun", "link")}
    is_role = roles & {"chief executive", "board member"}
    if not (is_role and c.words.token("company") and " " in name.text):
        return None
    person = replace(
        name, kind="person", value=[name.value[0].model_copy(update={"kind": "person"})]
    )
    return [person if token is name else token for token in p]


@rule(f"{_TOPICAL}* (unknown_word {_TOPICAL}*)+", "Stories about steel tariffs")
def topic_of_news(p: Phrase, c: Context) -> Built:
    """Where news is asked for, words that are not known say what about."""
    if not c.words.token("news", "story", "why"):
        return None
    unknown = [n for n, token in enumerate(p) if token.kind == UNKNOWN]
    first, last = unknown[0], unknown[-1]
    while first and not p[first].lead & {"on", "s", "is", "did"}:
        first -= 1
    while last + 1 < len(p) and p[last + 1].lead <= {"in", "on", "of", "the"}:
        last += 1
    topic = Phrase(p[first : last + 1])
    if topic.token("noun") and "s" in topic[0].lead and topic[-1].text.endswith("s"):
        return None  # "Acme's direct suppliers" are companies, and no topic
    return [*p[:first], topic.joined("topic", None), *p[last + 1 :]]


@rule("unknown_name", "Who runs Hoolix?")
def company_outside_the_graph(p: Phrase, c: Context) -> Built:
    """That is what an unknown name is, unless the question is about others."""
    [name] = p
    if c.words.token("local") and "in" in name.lead:
        return [p.joined("place", [name.value[0].model_copy(update={"kind": "city"})])]
    start = max(0, c.words.index(name) - 2) if name in c.words else len(c.words)
    near = Phrase(c.words[start : start + 5])
    is_in_a_list = near.token("company") and near.token("and", "vs", "than", "comma")
    is_subject = not c.words.token(*_SUBJECTS) or name.lead & {"does", "did"}
    return [replace(name, kind="company" if is_in_a_list or is_subject else UNKNOWN)]


@rule("bound", "News about Acme")
def preposition_with_no_amount(p: Phrase, c: Context) -> Built:
    return [] if p.text in ("about", "around", "over", "only", "just", "under") else None


@rule("(superlative | main) (?= noun)", "Acme's main competitors")
def main_ones_of_a_role(p: Phrase, c: Context) -> Built:
    """The graph does not say which are the main ones, so the answer has them all and says so."""
    return [Token("main", None, p.text, p[0].lead)] if c.words.token("company") else None

"""A digest or an alert as HTML that mail programs show well: inline styles, nothing to fetch."""

from markupsafe import Markup

from kgreport.core.letters import Letter
from kgreport.reports.brand import Brand
from kgreport.reports.pages import framed, parser

_CELL = "padding:5px 12px 5px 0;vertical-align:top;border-bottom:1px solid"
_STYLES = {
    "h1": "font:bold 24px/1.25 Georgia,serif;margin:0 0 12px",
    "h2": "color:{ink};font:bold 19px/1.25 Georgia,serif;margin:28px 0 8px;padding-bottom:4px;"
    "border-bottom:1px solid #d9dee5",
    "h3": "font-size:16px;margin:18px 0 4px",
    "p": "margin:6px 0",
    "ul": "margin:4px 0;padding-left:20px",
    "ol": "margin:4px 0;padding-left:22px",
    "li": "margin:4px 0",
    "a": "color:{ink}",
    "em": "color:#5b6675;font-size:13px",
    "table": "border-collapse:collapse;width:100%;font-size:14px;margin:8px 0",
    "th": f"{_CELL} #1c2430;color:#5b6675;font-size:12px;text-align:left",
    "td": f"{_CELL} #d9dee5",
}


def letter(markdown: str, brand: Brand | None = None, subject: str | None = None) -> Letter:
    """Its first line is the title, which is also the subject unless one is given."""
    markup, brand = parser(), brand or Brand()
    tokens = markup.parse(markdown)
    for token in (part for block in tokens for part in (block, *(block.children or ()))):
        if token.nesting == 1 and token.tag in _STYLES:
            style = _STYLES[token.tag].format(ink=brand.ink)
            token.attrs["style"] = f"{style};{token.attrs.get('style', '')}"
    title = "".join(part.content for part in tokens[1].children or ())
    body = Markup(markup.renderer.render(tokens, markup.options, {}))
    html = framed("mail.html.j2", title=title, body=body, brand=brand)
    return Letter(subject or title, markdown.partition("\n")[2].strip(), html)
